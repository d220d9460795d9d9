#include "world/transforms/placements.hpp"

namespace kineo::detail {

Transform Placements::transform(Row row) const {
    const auto [rotation, scale] = rotations_and_scales[row];
    if (!std::isnan(rotation)) return {positions[row], rotation, scale};
    const Affine m = matrix(row);
    const float width = std::hypot(m.a, m.b);
    if (width == 0) return {positions[row], std::atan2(-m.c, m.d), {0, std::hypot(m.c, m.d)}};
    return {positions[row], std::atan2(m.b, m.a), {width, (m.a * m.d - m.b * m.c) / width}};
}

Placement Placements::operator[](Row row) const {
    const auto [position, rotation, scale] = transform(row);
    return {.position = position,
            .rotation = rotation,
            .scale = scale,
            .flip_x = has(row, Feature::flip_x),
            .flip_y = has(row, Feature::flip_y),
            .tint = own(row).tint,
            .paint = paints[row],
            .properties = has(row, Feature::properties) ? properties[row] : Properties{},
            .seed = seeds[row],
            .layout = layout(row),
            .skin = skins[row],
            .isolated = has(row, Feature::isolated)};
}

void Placements::set_paint(Row row, const Paint& paint) {
    paints.set(row, paint);
    cores[row].set_paint_features(paint);
    note_change(row);
}

void Placements::set_layout(Row row, const Layout& layout) {
    if (layout.anchor) anchors.edit(row) = *layout.anchor;
    sizings.set(row, {layout.size, layout.nine_slice});
    SpriteCore& core = cores[row];
    core.pivot = {};
    core.set(Feature::anchor, layout.anchor.has_value());
    core.set(Feature::size, layout.size.has_value());
    core.set(Feature::nine_slice, layout.size && layout.nine_slice);
    note_change(row);
}

void Placements::set_skin(Row row, const Skin& skin) {
    skins.set(row, skin);
    set(row, Feature::skin, skin != Skin{});
}

void Placements::set_properties(Row row, const Properties& values) {
    properties.set(row, values);
    cores[row].set(Feature::properties, values != Properties{});
    cores[row].set(Feature::tweened_axes, values.scale != Vec2{1, 1} || values.rotation != 0);
    cores[row].set(Feature::tweened_alpha, values.alpha != 1);
    cores[row].set(Feature::effects, values.effects != Effects{});
    note_change(row);
}

void Placements::expect_changes(Row row, PropertySet changing) {
    const auto changes = [&](Property property) { return changing[static_cast<std::size_t>(property)]; };
    SpriteCore& core = cores[row];
    if (changing.any()) core.set(Feature::properties);
    if (changes(Property::scale_x) || changes(Property::scale_y) || changes(Property::rotation))
        core.set(Feature::tweened_axes);
    if (changes(Property::alpha)) core.set(Feature::tweened_alpha);
    if ((changing >> static_cast<std::size_t>(Property::gamma)).any()) core.set(Feature::effects);
    note_change(row);
}

void Placements::add(const SpriteOptions& options) {
    const auto row = static_cast<Row>(cores.size());
    const Affine matrix = Transform{options.position, options.rotation, options.scale}.matrix();
    SpriteCore core{.axes = Axes::of(flipped(matrix, options.flip_x, options.flip_y)), .tint = options.tint};
    core.set(Feature::hidden, !options.visible);
    core.set(Feature::flip_x, options.flip_x);
    core.set(Feature::flip_y, options.flip_y);
    cores.push_back(core);
    positions.push_back(options.position);
    rotations_and_scales.set(row, {options.rotation, options.scale});
    if (const Layout& layout = options.layout; layout.anchor || layout.size || layout.nine_slice)
        set_layout(row, options.layout);
    if (options.skin) set_skin(row, options.skin);
}

void Placements::remove(Row row) {
    if (has(row, Feature::skin)) set_skin(row, {});
    positions[row].y = std::numeric_limits<float>::quiet_NaN();
    cores[row].set(features_to_resolve, false);
    cores[row].set(Feature::hidden);
}

void Placements::make_pending(Row row) {
    own_values.edit(row) = own(row);
    cores[row].set(Feature::resolved | Feature::pending);
    pending_rows.push_back(row);
}

void Placements::keep(std::span<const Row> kept, std::span<const Row> new_rows) {
    renumber(pending_rows, new_rows);
    own_values.keep(new_rows);
    keep_rows(cores, kept);
    keep_rows(positions, kept);
    rotations_and_scales.keep(kept);
    paints.keep(new_rows);
    anchors.keep(kept);
    sizings.keep(new_rows);
    skins.keep(kept);
    seeds.keep(kept);
    properties.keep(kept);
}

void Placements::reserve(std::size_t rows) {
    cores.reserve(rows);
    positions.reserve(rows);
}

}  // namespace kineo::detail

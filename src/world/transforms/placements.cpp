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
            .layout = layouts[row],
            .skin = skins[row],
            .isolated = has(row, Feature::isolated)};
}

void Placements::set_paint(Row row, const Paint& paint) {
    paints.set(row, paint);
    cores[row].set_paint_features(paint);
    list_if_needed(row);
}

void Placements::set_layout(Row row, const Layout& layout) {
    layouts.set(row, layout);
    cores[row].pivot = {};
    set(row, Feature::layout, layout.anchor || layout.size);
    set(row, Feature::size, layout.size.has_value());
    set(row, Feature::nine_slice, layout.size && layout.nine_slice);
}

void Placements::set_skin(Row row, const Skin& skin) {
    skins.set(row, skin);
    set(row, Feature::skin, skin != Skin{});
}

void Placements::set_properties(Row row, const Properties& values) {
    properties.set(row, values);
    set(row, Feature::properties, values != Properties{});
    set(row, Feature::effects, values.effects != Effects{});
}

void Placements::expect_changes(Row row, PropertySet changing) {
    if (changing.any()) set(row, Feature::properties);
    if ((changing >> static_cast<std::size_t>(Property::gamma)).any()) set(row, Feature::effects);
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
    if (options.layout != Layout{}) set_layout(row, options.layout);
    if (options.skin != Skin{}) set_skin(row, options.skin);
}

void Placements::remove(Row row) {
    if (has(row, Feature::skin)) set_skin(row, {});
    cores[row].set(features_to_resolve, false);
    cores[row].set(Feature::hidden);
}

void Placements::trim_resolved_rows() {
    std::erase_if(resolved_rows, [&](Row row) {
        SpriteCore& core = cores[row];
        if (core.has(features_to_resolve)) return false;
        core.axes = own_values[row].axes;
        core.tint = own_values[row].tint;
        core.set(Feature::resolved | Feature::faded | Feature::hidden_by_parent, false);
        return true;
    });
}

void Placements::keep(std::span<const Row> kept, std::span<const Row> new_rows) {
    trim_resolved_rows();
    for (Row& row : resolved_rows) row = new_rows[row];
    own_values.keep(kept);
    keep_rows(cores, kept);
    keep_rows(positions, kept);
    rotations_and_scales.keep(kept);
    paints.keep(kept);
    layouts.keep(kept);
    skins.keep(kept);
    seeds.keep(kept);
    properties.keep(kept);
}

void Placements::reserve(std::size_t rows) {
    cores.reserve(rows);
    positions.reserve(rows);
}

}  // namespace kineo::detail

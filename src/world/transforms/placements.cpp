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
            .tint = cores[row].tint,
            .paint = paints[row],
            .properties = has(row, Feature::properties) ? properties[row] : Properties{},
            .seed = seeds[row],
            .layout = layouts[row],
            .skin = skins[row],
            .isolated = has(row, Feature::isolated)};
}

void Placements::set_paint(Row row, const Paint& paint) {
    paints.set(row, paint);
    cores[row].set(Feature::paint, paint != Paint{});
}

void Placements::set_layout(Row row, const Layout& layout) {
    layouts.set(row, layout);
    cores[row].pivot = {};
    cores[row].set(Feature::layout, layout.anchor || layout.size);
    cores[row].set(Feature::size, layout.size.has_value());
    cores[row].set(Feature::nine_slice, layout.size && layout.nine_slice);
}

void Placements::set_skin(Row row, const Skin& skin) {
    skins.set(row, skin);
    cores[row].set(Feature::skin, skin != Skin{});
}

void Placements::set_properties(Row row, const Properties& values) {
    properties.set(row, values);
    cores[row].set(Feature::properties, values != Properties{});
    cores[row].set(Feature::effects, values.effects != Effects{});
}

void Placements::expect_changes(Row row, PropertySet changing) {
    if (changing.any()) cores[row].set(Feature::properties);
    if ((changing >> static_cast<std::size_t>(Property::gamma)).any()) cores[row].set(Feature::effects);
}

void Placements::add() {
    cores.emplace_back();
    positions.emplace_back();
}

void Placements::keep(std::span<const Row> kept) {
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

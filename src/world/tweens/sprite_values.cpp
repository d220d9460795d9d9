#include "world/tweens/sprite_values.hpp"

#include <algorithm>
#include <cmath>

namespace kineo::detail {

void read_extras(const Placements& placements, Row row, TweenValues& values) {
    using enum Extra;
    const std::array<float, 4>& added = placements.paints[row].color.add;
    values[added_red] = added[0];
    values[added_green] = added[1];
    values[added_blue] = added[2];
    values[position_x] = placements.positions[row].x;
    values[position_y] = placements.positions[row].y;
    const Color tint = placements.own(row).tint;
    values[tint_red] = tint.r;
    values[tint_green] = tint.g;
    values[tint_blue] = tint.b;
    values[tint_alpha] = tint.a;
    const Vec2 size = placements.sizings[row].size.value_or(Vec2{});
    values[width] = size.x;
    values[height] = size.y;
}

void write_extras(Placements& placements, Row row, const TweenValues& values, PropertySet written) {
    using enum Extra;
    if ((written & extras_between(added_red, added_blue)).any()) {
        Paint paint = placements.paints[row];
        paint.color.add = {values[added_red], values[added_green], values[added_blue], paint.color.add[3]};
        placements.set_paint(row, paint);
    }
    if ((written & position_extras).any()) placements.positions[row] = {values[position_x], values[position_y]};
    if ((written & extras_between(tint_red, tint_alpha)).any()) {
        const auto byte = [&](Extra channel) {
            return static_cast<std::uint8_t>(std::lround(std::clamp(values[channel], 0.0F, 255.0F)));
        };
        placements.set_tint(row, {byte(tint_red), byte(tint_green), byte(tint_blue), byte(tint_alpha)});
    }
    if ((written & size_extras).any() && placements.has(row, Feature::size)) {
        // Not `set_layout`, which forgets the pivot.
        placements.sizings.edit(row).size = Vec2{std::max(values[width], 0.0F), std::max(values[height], 0.0F)};
        placements.set(row, Feature::size);
    }
}

}  // namespace kineo::detail

#pragma once

#include "kineo/tween/tween_values.hpp"
#include "world/transforms/placements.hpp"

// Between a sprite's columns and the `Extra` values that stand for its position, tint, size and added colour.
namespace kineo::detail {

inline constexpr PropertySet position_extras = extras_between(Extra::position_x, Extra::position_y);
inline constexpr PropertySet size_extras = extras_between(Extra::width, Extra::height);

void read_extras(const Placements& placements, Row row, TweenValues& values);
/// Stores those of `written`, by the same calls as the world's setters.
void write_extras(Placements& placements, Row row, const TweenValues& values, PropertySet written);

}  // namespace kineo::detail

#pragma once

#include "kineo/model/properties.hpp"

// WebGAL's animations scale and turn a picture about its centre, whereas a sprite's origin may be anywhere.
namespace kineo {

[[nodiscard]] constexpr Vec2 center_of(const Rect& rect) { return {rect.x + rect.width / 2, rect.y + rect.height / 2}; }

/// The same properties, moved so that they scale and turn a sprite about the point `pivot` away from its origin.
[[nodiscard]] Properties pivoted(Properties properties, Vec2 pivot);

}  // namespace kineo

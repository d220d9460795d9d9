#pragma once

#include <array>
#include <optional>

#include "draw/triangles.hpp"
#include "render/cpu/quad_setup.hpp"

namespace kineo::detail {

/// Premultiplied RGBA, in 0..1.
using Gradient = std::array<LinearValue, 4>;

/// As `set_up_quad`. Of the triangles that share an edge or a corner, just one gets a pixel whose centre is on it.
[[nodiscard]] std::optional<QuadSetup> set_up_triangle(const Triangle& triangle, Vec2 texel_scale, Size texture_size,
                                                       Vec2 origin, Size target);

/// The colours of a triangle that has a setup.
[[nodiscard]] Gradient gradient_of(const Triangle& triangle, Vec2 origin);

}  // namespace kineo::detail

#pragma once

#include <array>
#include <cstddef>

#include "kineo/draw/draw_list.hpp"

namespace kineo::detail {

using Triangle = std::array<Vertex, 3>;

[[nodiscard]] inline Triangle triangle_at(const DrawList& list, std::size_t triangle) {
    const std::span<const Vertex> vertices = list.mesh_vertices();
    const auto indices = list.mesh_indices().subspan(3 * triangle).first<3>();
    return {vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]};
}

/// Empty if a corner is not finite.
[[nodiscard]] inline Rect triangle_bounds(const Triangle& triangle) {
    return bounds({triangle[0].position, triangle[1].position, triangle[2].position, triangle[2].position});
}

/// Twice the area of the triangle, and positive if it runs clockwise on screen. Exactly 0 if two corners are equal.
[[nodiscard]] constexpr double signed_area(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

}  // namespace kineo::detail

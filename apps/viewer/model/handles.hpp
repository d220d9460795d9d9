#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "kineo/model/frame.hpp"

// How the mouse takes hold of a shape.
namespace kineo::viewer {

/// A shape that fills `box`. A polygon starts with six corners.
[[nodiscard]] Shape shape_in(ShapeKind kind, const Rect& box);

/// The places that resize it: a rectangle's or a polygon's corners, or a circle's rightmost point.
[[nodiscard]] std::vector<Vec2> handles_of(const Shape& shape);

/// Moves one handle, or without one the whole shape. A shape stays at least a pixel wide and high.
void drag_shape(Shape& shape, std::optional<std::size_t> handle, Vec2 by);

[[nodiscard]] bool is_inside(const Shape& shape, Vec2 point);
/// The area of the box around it.
[[nodiscard]] float extent_of(const Shape& shape);

}  // namespace kineo::viewer

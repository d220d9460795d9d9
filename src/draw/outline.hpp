#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "kineo/draw/shapes.hpp"

// The geometry that `PlacedShape`, `PlacedPose` and a `World`'s hit tests share. None of it allocates.
namespace kineo::detail {

/// A `PlacedShape` that does not own its vertices.
struct Outline {
    Vec2 center{};
    float radius = 0;
    std::span<const Vec2> vertices{};  ///< Empty for a circle.

    [[nodiscard]] static Outline of(const PlacedShape& shape) { return {shape.center, shape.radius, shape.vertices}; }
};

[[nodiscard]] bool overlaps(const Outline& a, const Outline& b);

[[nodiscard]] inline bool has_name(const Shape& shape, PlacedPose::Name name) { return !name || shape.name == *name; }

[[nodiscard]] inline bool keeps_circles_round(const Affine& m) {
    const float across = m.a * m.a + m.b * m.b;
    const float down = m.c * m.c + m.d * m.d;
    return std::abs(across - down) + std::abs(m.a * m.c + m.b * m.d) <= 1e-5F * across;
}

/// How many vertices the shape has once `matrix` has placed it.
[[nodiscard]] inline std::size_t vertex_count(const Shape& shape, const Affine& matrix) {
    if (shape.kind == ShapeKind::circle) return keeps_circles_round(matrix) ? 0 : 32;
    return shape.kind == ShapeKind::rectangle ? 4 : shape.vertices.size();
}

/// Fills `vertices` with evenly spaced points of a circle about the origin.
void trace_circle(float radius, std::span<Vec2> vertices);

/// The result's vertices are written to `room`, which is `vertex_count` long.
[[nodiscard]] inline Outline place(const Shape& shape, const Affine& matrix, std::span<Vec2> room) {
    const Vec2 center = shape.center;
    const Vec2 half = shape.half_size;
    if (shape.kind == ShapeKind::rectangle) {
        const Affine m = matrix;  // A copy, which the writes cannot alias.
        room[0] = m * (center - half);
        room[1] = m * (center + Vec2{half.x, -half.y});
        room[2] = m * (center + half);
        room[3] = m * (center + Vec2{-half.x, half.y});
        return {m * center, 0, room};
    }
    if (shape.kind == ShapeKind::polygon) {
        std::ranges::copy(shape.vertices, room.begin());
    } else if (room.empty()) {
        const double a = matrix.a;
        const double b = matrix.b;
        return {matrix * center, half.x * static_cast<float>(std::sqrt(a * a + b * b))};
    } else {
        trace_circle(half.x, room);
    }
    for (Vec2& vertex : room) vertex = matrix * (center + vertex);
    return {matrix * center, 0, room};
}

/// The same for one of a pose's shapes, with its motion. `make_room(count)` gives a span for the vertices.
template <class MakeRoom>
[[nodiscard]] Outline place(const PlacedPose& placed, std::size_t index, MakeRoom&& make_room) {
    const Pose& pose = placed.pose();
    const Shape& shape = pose.shapes()[index];
    const std::span<Vec2> room =
        make_room(shape.kind == ShapeKind::polygon ? pose.vertex_count(index) : vertex_count(shape, placed.matrix()));
    return place(pose.shape(index, room), placed.matrix(), room);
}

}  // namespace kineo::detail

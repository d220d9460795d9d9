#include "model/handles.hpp"

#include <algorithm>
#include <cmath>

#include "kineo/draw/shapes.hpp"

namespace kineo::viewer {
namespace {

PlacedShape outline_of(const Shape& shape) {
    if (shape.kind == ShapeKind::circle) return PlacedShape::circle(shape.center, shape.half_size.x);
    return {.center = shape.center, .vertices = handles_of(shape)};
}

}  // namespace

Shape shape_in(ShapeKind kind, const Rect& box) {
    const Vec2 half{box.width / 2, box.height / 2};
    if (kind == ShapeKind::rectangle) return {.center = box.center(), .half_size = half};
    if (kind == ShapeKind::circle) {
        const float radius = std::min(half.x, half.y);
        return {.kind = kind, .center = box.center(), .half_size = {radius, radius}};
    }
    const float inset = std::round(half.x / 2);
    const float middle = box.y + std::round(half.y);
    return {.kind = kind,
            .vertices = {{box.x + inset, box.y},
                         {box.right() - inset, box.y},
                         {box.right(), middle},
                         {box.right() - inset, box.bottom()},
                         {box.x + inset, box.bottom()},
                         {box.x, middle}}};
}

std::vector<Vec2> handles_of(const Shape& shape) {
    const auto [x, y] = shape.half_size;
    std::vector<Vec2> handles = shape.vertices;
    if (shape.kind == ShapeKind::rectangle) handles = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    if (shape.kind == ShapeKind::circle) handles = {{x, 0}};
    for (Vec2& handle : handles) handle = handle + shape.center;
    return handles;
}

void drag_shape(Shape& shape, std::optional<std::size_t> handle, Vec2 by) {
    if (!handle) {
        shape.center = shape.center + by;
        return;
    }
    const std::vector<Vec2> handles = handles_of(shape);
    if (*handle >= handles.size()) return;
    if (shape.kind == ShapeKind::polygon) {
        shape.vertices[*handle] = shape.vertices[*handle] + by;
    } else if (shape.kind == ShapeKind::circle) {
        shape.half_size.x = shape.half_size.y = std::max(shape.half_size.x + by.x, 0.5F);
    } else {
        const Vec2 fixed = handles[(*handle + 2) % 4];
        Vec2 across = handles[*handle] + by - fixed;
        for (float* side : {&across.x, &across.y}) *side = std::copysign(std::max(std::abs(*side), 1.F), *side);
        shape.center = fixed + across * 0.5F;
        shape.half_size = {std::abs(across.x) / 2, std::abs(across.y) / 2};
    }
}

bool is_inside(const Shape& shape, Vec2 point) { return outline_of(shape).contains(point); }

float extent_of(const Shape& shape) {
    const Rect box = outline_of(shape).bounds();
    return box.width * box.height;
}

}  // namespace kineo::viewer

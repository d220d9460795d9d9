#include <algorithm>
#include <span>

#include "kineo/draw/shapes.hpp"

namespace kineo {
namespace {

double dot(Vec2 a, Vec2 b) { return static_cast<double>(a.x) * b.x + static_cast<double>(a.y) * b.y; }
double cross(Vec2 a, Vec2 b) { return static_cast<double>(a.x) * b.y - static_cast<double>(a.y) * b.x; }

template <class Test>
bool any_edge(std::span<const Vec2> polygon, Test test) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        if (test(polygon[i], polygon[(i + 1) % polygon.size()])) return true;
    }
    return false;
}

bool near_edge(Vec2 point, double distance, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    if (dot(point - from, along) <= 0) return dot(point - from, point - from) <= distance * distance;
    if (dot(point - to, along) >= 0) return dot(point - to, point - to) <= distance * distance;
    const double aside = cross(along, point - from);
    return aside * aside <= distance * distance * dot(along, along);
}

/// By the even-odd rule. A point on an edge may go either way.
bool encloses(std::span<const Vec2> polygon, Vec2 point) {
    bool inside = false;
    any_edge(polygon, [&](Vec2 from, Vec2 to) {
        if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
            inside = !inside;
        return false;
    });
    return inside;
}

bool reaches(const PlacedShape& shape, Vec2 point, double distance) {
    if (shape.vertices.empty()) return near_edge(point, shape.radius + distance, shape.center, shape.center);
    return encloses(shape.vertices, point) ||
           any_edge(shape.vertices, [&](Vec2 from, Vec2 to) { return near_edge(point, distance, from, to); });
}

bool edges_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

}  // namespace

PlacedShape PlacedShape::rectangle(const Rect& rect) {
    const Quad corners = Affine{} * rect;
    return {{}, (corners[0] + corners[2]) * 0.5F, 0, {corners.begin(), corners.end()}};
}

bool PlacedShape::contains(Vec2 point) const { return reaches(*this, point, 0); }

bool PlacedShape::overlaps(const PlacedShape& other) const {
    if (vertices.empty()) return reaches(other, center, radius);
    if (other.vertices.empty()) return reaches(*this, other.center, other.radius);
    return std::ranges::any_of(vertices, [&](Vec2 vertex) { return other.contains(vertex); }) ||
           std::ranges::any_of(other.vertices, [&](Vec2 vertex) { return contains(vertex); }) ||
           any_edge(vertices, [&](Vec2 a, Vec2 b) {
               return any_edge(other.vertices, [&](Vec2 c, Vec2 d) { return edges_cross(a, b, c, d); });
           });
}

Rect PlacedShape::bounds() const {
    if (vertices.empty()) return {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
    const auto [left, right] = std::ranges::minmax(vertices, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(vertices, {}, &Vec2::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

}  // namespace kineo

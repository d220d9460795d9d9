#include <algorithm>
#include <numbers>
#include <span>
#include <utility>

#include "draw/outline.hpp"
#include "kineo/draw/shapes.hpp"

namespace kineo {
namespace {

double dot(Vec2 a, Vec2 b) { return static_cast<double>(a.x) * b.x + static_cast<double>(a.y) * b.y; }
double cross(Vec2 a, Vec2 b) { return static_cast<double>(a.x) * b.y - static_cast<double>(a.y) * b.x; }

template <class Test>
bool any_edge(std::span<const Vec2> polygon, Test test) {
    Vec2 from = polygon.back();
    for (const Vec2 to : polygon) {
        if (test(std::exchange(from, to), to)) return true;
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

bool reaches(const detail::Outline& shape, Vec2 point, double distance) {
    if (shape.vertices.empty()) return near_edge(point, shape.radius + distance, shape.center, shape.center);
    return encloses(shape.vertices, point) ||
           any_edge(shape.vertices, [&](Vec2 from, Vec2 to) { return near_edge(point, distance, from, to); });
}

bool edges_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

}  // namespace

bool detail::overlaps(const Outline& a, const Outline& b) {
    if (a.vertices.empty()) return reaches(b, a.center, a.radius);
    if (b.vertices.empty()) return reaches(a, b.center, b.radius);
    return std::ranges::any_of(a.vertices, [&](Vec2 vertex) { return reaches(b, vertex, 0); }) ||
           std::ranges::any_of(b.vertices, [&](Vec2 vertex) { return reaches(a, vertex, 0); }) ||
           any_edge(a.vertices, [&](Vec2 from, Vec2 to) {
               return any_edge(b.vertices, [&](Vec2 c, Vec2 d) { return edges_cross(from, to, c, d); });
           });
}

void detail::trace_circle(float radius, std::span<Vec2> vertices) {
    const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i)
        vertices[i] = Affine::rotation(step * static_cast<float>(i)) * Vec2{radius, 0};
}

PlacedShape PlacedShape::rectangle(const Rect& rect) {
    const Quad corners = Affine{} * rect;
    return {{}, (corners[0] + corners[2]) * 0.5F, 0, {corners.begin(), corners.end()}};
}

bool PlacedShape::contains(Vec2 point) const { return reaches(detail::Outline::of(*this), point, 0); }

bool PlacedShape::overlaps(const PlacedShape& other) const {
    return detail::overlaps(detail::Outline::of(*this), detail::Outline::of(other));
}

Rect PlacedShape::bounds() const {
    if (vertices.empty()) return {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
    const auto [left, right] = std::ranges::minmax(vertices, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(vertices, {}, &Vec2::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

}  // namespace kineo

#include "draw/clipper.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/sort.hpp"

namespace kineo::detail {
namespace {

double turn_at(std::span<const Vec2> polygon, std::size_t corner) {
    const std::size_t n = polygon.size();
    return signed_area(polygon[(corner + n - 1) % n], polygon[corner], polygon[(corner + 1) % n]);
}

/// Leaves it clockwise, with no corner twice in a row.
void normalize_outline(std::vector<Vec2>& polygon) {
    polygon.erase(std::ranges::unique(polygon).begin(), polygon.end());
    if (polygon.size() > 1 && polygon.front() == polygon.back()) polygon.pop_back();
    double area = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) area += signed_area(polygon[0], polygon[i - 1], polygon[i]);
    if (area < 0) std::ranges::reverse(polygon);
    if (area == 0) polygon.clear();
}

bool is_convex(std::span<const Vec2> polygon) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        if (turn_at(polygon, i) < 0) return false;
    }
    return true;
}

/// Andrew's monotone chain. It sorts `points`, and fills the empty `hull` clockwise.
void convex_hull(std::vector<Vec2>& points, std::vector<Vec2>& hull) {
    if (points.empty()) return;
    sort_range(points, {}, [](Vec2 p) { return std::pair{p.x, p.y}; });
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= start + 2 && signed_area(hull[hull.size() - 2], hull.back(), point) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
}

Rect bounds_of_points(std::span<const Vec2> points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return bounds({left, top, right, bottom});
}

enum class Overlap : std::uint8_t { none, partial, whole };

/// How much of the triangle is in a convex, clockwise polygon. `partial` may turn out to be none.
Overlap overlap_of(const Triangle& triangle, std::span<const Vec2> polygon) {
    Overlap overlap = Overlap::whole;
    for (Vec2 from = polygon.back(); const Vec2 to : polygon) {
        const auto depth = [&](std::size_t corner) { return signed_area(from, to, triangle[corner].position); };
        const std::array depths{depth(0), depth(1), depth(2)};
        if (std::ranges::max(depths) <= 0) return Overlap::none;
        if (std::ranges::min(depths) < 0) overlap = Overlap::partial;
        from = to;
    }
    return overlap;
}

bool touch(const Rect& a, const Rect& b) {
    return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
}

}  // namespace

void Clipper::set_polygon(std::span<const Vec2> polygon, const Affine& matrix, ClipArea area) {
    std::vector<Vec2>& outline = scratch_.outline;
    std::vector<Vec2>& pieces = scratch_.pieces;
    outline.clear();
    pieces.clear();
    for (const Vec2 corner : polygon) outline.push_back(matrix * corner);
    if (!std::ranges::all_of(outline, [](Vec2 p) { return std::isfinite(p.x + p.y); })) outline.clear();

    shows_outside_ = area == ClipArea::outside_hull;
    if (area == ClipArea::inside) normalize_outline(outline);
    if (area != ClipArea::inside || is_convex(outline)) {
        convex_hull(outline, pieces);
        piece_size_ = std::max<std::size_t>(pieces.size(), 3);
    } else {
        split_into_triangles();
        piece_size_ = 3;
    }
    scratch_.piece_bounds.clear();
    for (std::span<const Vec2> rest = pieces; rest.size() >= piece_size_; rest = rest.subspan(piece_size_))
        scratch_.piece_bounds.push_back(bounds_of_points(rest.first(piece_size_)));
}

// Ear clipping.
void Clipper::split_into_triangles() {
    std::vector<Vec2>& outline = scratch_.outline;
    for (std::size_t at = 0, misses = 0; outline.size() >= 3 && steps_left_ > 0; at %= outline.size()) {
        const std::size_t n = outline.size();
        steps_left_ -= std::ssize(outline);
        const Vec2 a = outline[(at + n - 1) % n];
        const Vec2 b = outline[at];
        const Vec2 c = outline[(at + 1) % n];
        const auto is_in_the_way = [&](Vec2 p) {
            return p != a && p != b && p != c && signed_area(a, b, p) >= 0 && signed_area(b, c, p) >= 0 &&
                   signed_area(c, a, p) >= 0;
        };
        const double turn = signed_area(a, b, c);
        const bool is_ear = turn == 0 || (turn > 0 && std::ranges::none_of(outline, is_in_the_way));
        // A polygon that crosses itself may have no ear, and then any corner will do.
        if (!is_ear && ++misses <= n) {
            ++at;
            continue;
        }
        if (turn > 0) scratch_.pieces.insert(scratch_.pieces.end(), {a, b, c});
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(at));
        misses = 0;
    }
}

Clipper::Written Clipper::clip(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices) {
    written_ = {};
    for (; indices.size() >= 3 && steps_left_ > 0; indices = indices.subspan(3)) {
        const Triangle triangle{vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]};
        shows_outside_ ? clip_outside(triangle) : clip_inside(triangle);
    }
    return written_;
}

void Clipper::clip_inside(const Triangle& triangle) {
    const Rect box = triangle_bounds(triangle);
    if (box.empty()) return;
    steps_left_ -= std::ssize(scratch_.piece_bounds);
    for (std::size_t piece = 0; piece < scratch_.piece_bounds.size(); ++piece) {
        if (!touch(box, scratch_.piece_bounds[piece])) continue;
        const auto corners = std::span{scratch_.pieces}.subspan(piece * piece_size_, piece_size_);
        steps_left_ -= std::ssize(corners);
        const Overlap overlap = overlap_of(triangle, corners);
        if (overlap == Overlap::none) continue;
        load(triangle);
        if (overlap == Overlap::whole) return write(scratch_.polygon, triangle[0].color);
        for (Vec2 from = corners.back(); const Vec2 to : corners) {
            cut(std::exchange(from, to), to);
            std::swap(scratch_.polygon, scratch_.cut);
        }
        write(scratch_.polygon, triangle[0].color);
    }
}

void Clipper::clip_outside(const Triangle& triangle) {
    load(triangle);
    if (scratch_.piece_bounds.empty() || !touch(triangle_bounds(triangle), scratch_.piece_bounds.front()))
        return write(scratch_.polygon, triangle[0].color);
    Vec2 previous = scratch_.pieces.back();
    for (const Vec2 corner : scratch_.pieces) {
        cut(corner, previous);
        write(scratch_.cut, triangle[0].color);
        cut(std::exchange(previous, corner), corner);
        std::swap(scratch_.polygon, scratch_.cut);
    }
}

void Clipper::load(const Triangle& triangle) {
    scratch_.polygon.clear();
    for (const Vertex& v : triangle) scratch_.polygon.push_back({v.position.x, v.position.y, v.uv.x, v.uv.y});
}

void Clipper::cut(Vec2 from, Vec2 to) {
    const MeshScratch::Polygon& polygon = scratch_.polygon;
    scratch_.cut.clear();
    steps_left_ -= 1 + std::ssize(polygon);
    if (polygon.size() < 3 || steps_left_ <= 0) return;
    const auto depth_of = [&](const std::array<double, 4>& p) {
        return (double{to.x} - from.x) * (p[1] - from.y) - (double{to.y} - from.y) * (p[0] - from.x);
    };
    const std::array<double, 4>* previous = &polygon.back();
    double previous_depth = depth_of(*previous);
    for (const std::array<double, 4>& corner : polygon) {
        const double depth = depth_of(corner);
        if (depth * previous_depth < 0) {
            const double along = previous_depth / (previous_depth - depth);
            std::array<double, 4>& crossing = scratch_.cut.emplace_back();
            for (std::size_t i = 0; i < 4; ++i) crossing[i] = (*previous)[i] + (corner[i] - (*previous)[i]) * along;
        }
        if (depth >= 0) scratch_.cut.push_back(corner);
        previous = &corner;
        previous_depth = depth;
    }
}

void Clipper::write(const MeshScratch::Polygon& polygon, Color color) {
    if (polygon.size() < 3) return;
    steps_left_ -= 4 * std::ssize(polygon);
    const Written before = written_;
    written_ = {before.vertices + polygon.size(), before.triangles + polygon.size() - 2};
    const ListWriter::MeshRoom room = writer_.mesh_room(written_.vertices, written_.triangles);
    std::ranges::transform(polygon, room.vertices + before.vertices, [color](const std::array<double, 4>& p) {
        const auto at = [&](std::size_t i) { return static_cast<float>(p[i]); };
        return Vertex{{at(0), at(1)}, color, {at(2), at(3)}};
    });
    const auto first = static_cast<std::uint32_t>(room.first_vertex + before.vertices);
    std::uint32_t* out = room.indices + 3 * before.triangles;
    for (std::uint32_t last = 2; last < polygon.size(); ++last)
        out = std::ranges::copy(std::array{first, first + last - 1, first + last}, out).out;
}

}  // namespace kineo::detail

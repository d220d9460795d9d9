#include "render/gl/disjoint_batch.hpp"

#include <algorithm>
#include <array>

#include "draw/triangles.hpp"

namespace kineo::detail::opengl {
namespace {

/// `overlap(one, other)` is asked only of those whose bounds do.
DisjointBatch disjoint(Range range, std::vector<Rect>& boxes, const auto& bounds_of, const auto& overlap) {
    constexpr std::uint32_t max_count = 1024;  // The test is quadratic.
    boxes.clear();
    DisjointBatch batch{{range.first, 0}};
    for (; batch.range.count < std::min(range.count, max_count); ++batch.range.count) {
        const Rect box = bounds_of(batch.range.end());
        const bool is_near = !intersect(box, batch.bounds).empty();
        for (std::uint32_t i = 0; is_near && i < batch.range.count; ++i) {
            if (!intersect(box, boxes[i]).empty() && overlap(range.first + i, batch.range.end())) return batch;
        }
        boxes.push_back(box);
        batch.bounds = unite(batch.bounds, box);
    }
    return batch;
}

/// Whether all of `other` is outside an edge of `triangle`, or on it.
bool is_outside(const Triangle& triangle, const Triangle& other) {
    const double winding = signed_area(triangle[0].position, triangle[1].position, triangle[2].position);
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int edge) {
        return std::ranges::all_of(other, [&](const Vertex& corner) {
            return signed_area(triangle[edge].position, triangle[(edge + 1) % 3].position, corner.position) * winding <=
                   0;
        });
    });
}

}  // namespace

DisjointBatch disjoint_quads(const DrawList& list, Range quads, std::vector<Rect>& scratch) {
    const auto bounds_of = [&](std::size_t quad) {
        const Vertex* v = &list.vertices()[4 * quad];
        return bounds({v[0].position, v[1].position, v[2].position, v[3].position});
    };
    return disjoint(quads, scratch, bounds_of, [](std::size_t, std::size_t) { return true; });
}

DisjointBatch disjoint_triangles(const DrawList& list, Range triangles, std::vector<Rect>& scratch) {
    const auto overlap = [&](std::size_t one, std::size_t other) {
        const Triangle a = triangle_at(list, one);
        const Triangle b = triangle_at(list, other);
        return !is_outside(a, b) && !is_outside(b, a);
    };
    return disjoint(triangles, scratch, [&](std::size_t i) { return triangle_bounds(triangle_at(list, i)); }, overlap);
}

}  // namespace kineo::detail::opengl

#pragma once

#include <vector>

#include "kineo/draw/draw_list.hpp"

namespace kineo::detail::opengl {

/// Quads or triangles that do not overlap, and so can share one copy of the backdrop.
struct DisjointBatch {
    Range range{};
    Rect bounds{};
};

/// Each takes at least one from the start of its range.
[[nodiscard]] DisjointBatch disjoint_quads(const DrawList& list, Range quads, std::vector<Rect>& scratch);
[[nodiscard]] DisjointBatch disjoint_triangles(const DrawList& list, Range triangles, std::vector<Rect>& scratch);

}  // namespace kineo::detail::opengl

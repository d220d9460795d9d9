#include "layout.hpp"

#include <algorithm>
#include <cmath>

namespace kineo::cli {

std::vector<Vec2> side_by_side(std::span<const Rect> extents) {
    std::vector<Vec2> positions(extents.size());
    if (extents.size() < 2) return positions;

    float tallest = 0;
    for (const Rect& extent : extents) tallest = std::max(tallest, extent.height);
    const float gap = std::ceil(std::max(2.0F, tallest / 12));
    float total_width = 0;
    for (const Rect& extent : extents) total_width += std::ceil(extent.width) + gap;
    const float row_width = std::max(8 * tallest, std::sqrt(2 * total_width * tallest));

    float top = 0;
    for (std::size_t first = 0, end = 0; first < extents.size(); first = end) {
        Rect row;
        for (float x = 0; end < extents.size() && (x == 0 || x + extents[end].width <= row_width); ++end) {
            if (extents[end].empty()) continue;
            row = unite(row, extents[end]);
            positions[end].x = x - extents[end].x;
            x += std::ceil(extents[end].width) + gap;
        }
        // Each clip's own top goes on a whole pixel, which keeps pixel art sharp.
        for (std::size_t i = first; i < end; ++i)
            positions[i].y = top + std::round(extents[i].y - row.y) - extents[i].y;
        top += std::ceil(row.height) + gap;
    }
    return positions;
}

}  // namespace kineo::cli

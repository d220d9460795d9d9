#include "image/extrude.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "model/sort.hpp"

namespace kineo::detail {
namespace {

/// Left, top, right and bottom.
using PixelEdges = std::array<int, 4>;

std::vector<PixelEdges> distinct_boxes(std::span<const Rect> rects, Size authored, Size size) {
    if (authored.empty()) authored = size;
    const auto edge = [](float at, int from, int to) {
        const double scaled = std::round(static_cast<double>(at) * to / from);
        return static_cast<int>(std::min<double>(to, std::max(0.0, scaled)));
    };
    std::vector<PixelEdges> boxes;
    for (const Rect& rect : rects) {
        const PixelEdges box{edge(rect.x, authored.width, size.width), edge(rect.y, authored.height, size.height),
                             edge(rect.right(), authored.width, size.width),
                             edge(rect.bottom(), authored.height, size.height)};
        if (box[0] < box[2] && box[1] < box[3]) boxes.push_back(box);
    }
    sort_range(boxes);
    boxes.erase(std::unique(boxes.begin(), boxes.end()), boxes.end());
    return boxes;
}

}  // namespace

// One sweep down the picture, however the boxes overlap. Each box, grown by a pixel, adds 1 to the low half of a
// pixel's sum and its index to the high half.
void extrude(Image& image, std::span<const Rect> rects, Size authored) {
    if (image.size().empty()) return;
    const std::vector<PixelEdges> boxes = distinct_boxes(rects, authored, image.size());
    struct Change {
        int y, left, right;
        std::uint64_t added;
    };
    std::vector<Change> changes;
    for (std::uint64_t i = 0; i < boxes.size(); ++i) {
        const auto [left, top, right, bottom] = boxes[static_cast<std::size_t>(i)];
        changes.push_back({top - 1, std::max(left - 1, 0), right + 1, i << 32 | 1});
        changes.push_back({bottom + 1, std::max(left - 1, 0), right + 1, 0 - (i << 32 | 1)});
    }
    sort_range(changes, {}, &Change::y);

    std::vector<std::uint64_t> steps(static_cast<std::size_t>(image.width()) + 2);
    auto change = changes.begin();
    for (int y = 0; y < image.height(); ++y) {
        for (; change != changes.end() && change->y <= y; ++change) {
            steps[change->left] += change->added;
            steps[change->right] -= change->added;
        }
        std::uint64_t sum = 0;
        for (int x = 0; x < image.width(); ++x) {
            sum += steps[x];
            if (static_cast<std::uint32_t>(sum) != 1) continue;
            const auto [left, top, right, bottom] = boxes[sum >> 32];
            image.at(x, y) = image.at(std::clamp(x, left, right - 1), std::clamp(y, top, bottom - 1));
        }
    }
}

}  // namespace kineo::detail

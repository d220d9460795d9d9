#pragma once

#include <algorithm>

#include "kineo/model/geometry.hpp"

namespace kineo::detail {

/// Whole pixels; `right` and `bottom` are outside it.
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
};

/// The smallest box around the pixels for which `wanted(x, y)` holds.
/// With none it is the first pixel, since no movie format has an empty frame.
template <class Predicate>
[[nodiscard]] PixelBox box_around(Size size, Predicate wanted) {
    PixelBox box{size.width, size.height, 0, 0};
    for (int y = 0; y < size.height; ++y) {
        int left = 0;
        while (left < size.width && !wanted(left, y)) ++left;
        if (left == size.width) continue;
        int right = size.width;
        while (!wanted(right - 1, y)) --right;
        box = {std::min(box.left, left), std::min(box.top, y), std::max(box.right, right), y + 1};
    }
    return box.bottom > 0 ? box : PixelBox{0, 0, 1, 1};
}

}  // namespace kineo::detail

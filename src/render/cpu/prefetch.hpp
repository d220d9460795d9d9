#pragma once

#include <hwy/cache_control.h>

#include <algorithm>

#include "render/cpu/float_image.hpp"

namespace kineo::detail {

/// Prefetches for a loop that is at row `y` of the strip starting at column `left`. Its rows are too far apart for the
/// hardware prefetcher.
inline void prefetch_strip(const Plane& plane, int left, int y) {
    const float* ahead = plane.row(std::min(y + 16, plane.height - 1)) + left;
    hwy::Prefetch(ahead);
    hwy::Prefetch(ahead + strip_width / 2);
}

}  // namespace kineo::detail

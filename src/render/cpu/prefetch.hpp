#pragma once

#include <hwy/cache_control.h>

#include <algorithm>

#include "render/cpu/picture.hpp"

namespace kineo::detail {

/// For a loop that is at row `y` of the strip from `left`, whose rows lie too far apart for the CPU to foresee.
inline void prefetch_strip(const Plane& plane, int left, int y) {
    const float* ahead = plane.row(std::min(y + 16, plane.height - 1)) + left;
    hwy::Prefetch(ahead);
    hwy::Prefetch(ahead + strip_width / 2);
}

}  // namespace kineo::detail

#pragma once

#include <span>
#include <vector>

#include "kineo/model/geometry.hpp"

namespace kineo::cli {

/// Where to put clips that cover `extents` of their own spaces, so that they stand side by side on a common baseline,
/// in as many rows as keep the picture in shape. A single clip stays where it is.
[[nodiscard]] std::vector<Vec2> side_by_side(std::span<const Rect> extents);

}  // namespace kineo::cli

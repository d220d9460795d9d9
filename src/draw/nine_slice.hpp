#pragma once

#include <functional>

#include "draw/quads.hpp"
#include "kineo/draw/layout.hpp"

namespace kineo::detail {

/// Whether the pose is one part whose edges run along the axes.
[[nodiscard]] bool can_slice(const Pose& pose);

/// Calls `emit` with each piece of the pose's part, in the sprite's own space. `layout` has a size and a nine-slice.
void slice_into_nine(const Pose& pose, const Layout& layout, Color color,
                     const std::function<void(const QuadVertices&)>& emit);

}  // namespace kineo::detail

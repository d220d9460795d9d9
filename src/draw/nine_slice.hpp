#pragma once

#include <functional>

#include "draw/prepared_frames.hpp"
#include "kineo/draw/layout.hpp"
#include "kineo/model/pose.hpp"

namespace kineo::detail {

/// Whether the layout asks for it, and the pose is one part whose edges run along the axes.
[[nodiscard]] bool is_sliced(const Pose& pose, const Layout& layout);
/// What a sliced pose covers of the sprite's own space. The frame keeps its offset, unscaled.
[[nodiscard]] Rect sliced_area(const Pose& pose, const Layout& layout);

/// Calls `add` with each piece of the pose's part as it was authored, in the sprite's own space. `layout` has a size
/// and a nine-slice.
void slice_into_nine(const Pose& pose, const Layout& layout, const std::function<void(const PreparedQuad&)>& add);

}  // namespace kineo::detail

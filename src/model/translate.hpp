#pragma once

#include "kineo/model/asset_builder.hpp"

namespace kineo::detail {

/// Moves everything in a clip: parts, masks, shapes and points.
void translate(ClipDraft& clip, Vec2 offset);
void translate(FrameDraft& frame, Vec2 offset);

}  // namespace kineo::detail

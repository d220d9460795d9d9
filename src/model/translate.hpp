#pragma once

#include "kineo/model/asset_builder.hpp"

namespace kineo::detail {

/// Moves all that a clip holds: parts, masks, shapes and points.
void translate(ClipDraft& clip, Vec2 offset);
void translate(FrameDraft& frame, Vec2 offset);

}  // namespace kineo::detail

#pragma once

#include "play/clip_move.hpp"

namespace kineo::detail {

/// Applies to `state.color` the colour change of each frame that the move visits, in order. `state` is as before the
/// move.
void apply_color_changes(const AssetData& asset, PlayerState& state, const ClipMove& move, bool backward,
                         bool time_passes);

}  // namespace kineo::detail

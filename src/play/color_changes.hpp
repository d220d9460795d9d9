#pragma once

#include "play/clip_move.hpp"

namespace kineo::detail {

/// Applies to `state.color` the colour change of each frame that the move is on, in order. `state` is as the move found
/// it.
void apply_color_changes(const AssetData& asset, PlayerState& state, const ClipMove& move, bool backward,
                         bool time_passes);

}  // namespace kineo::detail

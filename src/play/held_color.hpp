#pragma once

#include "play/leg.hpp"

namespace kineo::detail {

/// Applies to `state.color` the colour change of each frame that the leg is on, in order. `state` is as the leg found
/// it.
void take_color_changes(const AssetData& asset, PlayerState& state, const Leg& leg, bool backward, bool time_passes);

}  // namespace kineo::detail

#pragma once

#include <cstdint>

#include "kineo/skeleton/skeleton_state.hpp"
#include "model/asset_data.hpp"
#include "play/playback.hpp"

namespace kineo::detail {

/// Advances every track from `start` to `end`, which are wall times since the start of the step. Appends their events
/// in order of time and then of track. True if it dropped those of some passes.
bool advance_tracks(const AssetData& asset, SkeletonState& state, std::int64_t start, std::int64_t end, EventSink sink);

}  // namespace kineo::detail

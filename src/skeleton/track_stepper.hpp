#pragma once

#include <cstdint>
#include <vector>

#include "kineo/model/events.hpp"
#include "kineo/skeleton/skeleton_state.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {

/// Advances every track from `start` to `end`, which are wall times since the start of the step. Appends their events
/// to `events`, unless it is null, in order of time and then of track.
void advance_tracks(const AssetData& asset, SkeletonState& state, std::int64_t start, std::int64_t end,
                    std::vector<Event>* events);

}  // namespace kineo::detail

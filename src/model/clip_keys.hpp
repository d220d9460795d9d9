#pragma once

#include "model/asset_data.hpp"

namespace kineo::detail {

/// Fills in `clip_keys` and `clips_by_key`. Saved playback holds the keys, so how they are made can never change.
void assign_clip_keys(AssetData& data);

}  // namespace kineo::detail

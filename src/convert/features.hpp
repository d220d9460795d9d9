#pragma once

#include "formats/common/capabilities.hpp"
#include "kineo/model/asset.hpp"

namespace kineo::writing {

/// The features from `layers` to `sheets_in_a_clip` that the asset uses.
[[nodiscard]] Features picture_features(const Asset& asset);

}  // namespace kineo::writing

#pragma once

#include "model/asset_data.hpp"

namespace kineo::detail {

/// What of `rect` is on a texture of this size.
[[nodiscard]] VisibleRegion visible_region(const Rect& rect, Size size);

/// Works out the tables that follow from a valid asset's own data.
[[nodiscard]] Asset finish_asset(AssetData data);

}  // namespace kineo::detail

#pragma once

#include "model/asset_data.hpp"

namespace kineo::detail {

/// Works out the tables that follow from a valid asset's own data.
[[nodiscard]] Asset finish_asset(AssetData data);

}  // namespace kineo::detail

#pragma once

#include "model/asset_data.hpp"

namespace kineo::detail {

/// Checks what `AssetBuilder::build` makes true by construction: that the arrays of an asset fit each other. Returns
/// the first fault, or null. With none, `validate` can read the asset.
[[nodiscard]] const char* array_fault(const AssetData& asset);

}  // namespace kineo::detail

#pragma once

#include "kineo/model/asset_builder.hpp"

namespace kineo::detail {

/// Packs a builder that passed validation into flat arrays.
[[nodiscard]] Asset bake(const AssetBuilder& builder);

}  // namespace kineo::detail

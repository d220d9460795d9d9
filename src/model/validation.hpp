#pragma once

#include "kineo/model/asset_builder.hpp"

namespace kineo::detail {

/// Everything that `AssetBuilder::build` promises to check. With no error, the builder is safe to compile.
[[nodiscard]] Diagnostics validate(const AssetBuilder& builder, const Limits& limits);
/// The same checks, on arrays that fit each other.
[[nodiscard]] Diagnostics validate(const AssetData& asset, const Place& place, const Limits& limits);

}  // namespace kineo::detail

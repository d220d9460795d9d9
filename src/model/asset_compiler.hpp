#pragma once

#include "kineo/model/asset_builder.hpp"

namespace kineo::detail {

/// The clip's own box, or else the default that `Clip::box` describes.
[[nodiscard]] Rect box_of(const ClipDraft& clip, const AssetBuilder& builder);

/// Packs a builder that passed validation into flat arrays.
[[nodiscard]] Asset compile_asset(const AssetBuilder& builder);

}  // namespace kineo::detail

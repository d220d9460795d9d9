#pragma once

#include <optional>
#include <span>
#include <vector>

#include "convert/packing/cutting.hpp"
#include "kineo/model/asset.hpp"

// What an asset needs of its regions, and the asset after they have moved.
namespace kineo::detail {

/// One for each region. Nothing for one that is not valid, which no part can use.
[[nodiscard]] std::vector<std::optional<RegionUse>> region_uses(const Asset& asset);

/// Where a region has gone.
struct MovedRegion {
    const Texture* sheet = nullptr;  ///< Null if it has not moved.
    Vec2 piece_corner{};             ///< In the sheet.
    CutRegion cut{};
};

/// `textures` takes the place of the asset's own, and `regions` has one for each region. A texture with a `source`
/// is one of the sheets that its regions are on.
[[nodiscard]] Result<Asset> moved_asset(const Asset& asset, std::vector<Texture> textures,
                                        std::span<const MovedRegion> regions, const Limits& limits);

}  // namespace kineo::detail

#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "formats/common/flipbook.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"
#include "kineo/model/pose.hpp"

namespace kineo::writing {

/// The asset's clips and frames, in order and scaled, with no pictures yet. Those from `first_unused` on are the ones
/// that `with_unused_sprites` added.
[[nodiscard]] Flipbook build_flipbook(const Asset& asset, float scale, std::size_t first_unused);
/// Points each frame at the asset's own texture. No frame may have more than one part.
void use_source_sheets(Flipbook& flipbook, const Asset& asset);

/// Each frame as it starts, on a first pass through the clip.
[[nodiscard]] std::vector<Pose> poses_of(const Asset& asset, std::size_t clip);

/// The part of the pose's nine-slice that stretches, in the clip's space; nothing if it has no borders.
[[nodiscard]] std::optional<Rect> nine_slice_center(const Pose& pose);

/// The named regions that have an area and that no frame shows.
[[nodiscard]] std::vector<const NamedRegion*> unused_sprites_of(const Asset& asset);
/// A copy of the asset with an extra one-frame clip for each unused sprite.
[[nodiscard]] Result<Asset> with_unused_sprites(const Asset& asset, const Limits& limits);

}  // namespace kineo::writing

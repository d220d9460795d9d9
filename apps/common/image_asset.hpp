#pragma once

#include "kineo/model/asset_builder.hpp"

namespace kineo::cli {

/// An asset with one frame that shows the whole texture, placed by `matrix`. An empty handle if the texture is invalid.
[[nodiscard]] inline Asset image_asset(const Texture& texture, const Affine& matrix = {}) {
    AssetBuilder builder;
    const Rect all{0, 0, static_cast<float>(texture.size.width), static_cast<float>(texture.size.height)};
    const RegionId region = builder.add_region(builder.add_texture(texture), all);
    ClipDraft& clip = builder.clips.emplace_back();
    clip.name = texture.path;
    clip.frames.emplace_back().parts.push_back({region, matrix});
    const Result<Asset> asset = builder.build();
    return asset ? *asset : Asset{};
}

}  // namespace kineo::cli

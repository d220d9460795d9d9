#pragma once

#include "kineo/model/asset_builder.hpp"

namespace kineo::cli {

/// One clip of one frame, which shows all of a texture through `matrix`. An empty handle if that is not sound.
[[nodiscard]] inline Asset whole_picture(const Texture& texture, const Affine& matrix = {}) {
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

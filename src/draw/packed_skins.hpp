#pragma once

#include <optional>
#include <span>

#include "draw/skin_data.hpp"
#include "kineo/draw/draw_list.hpp"

// A skin's replacement is laid out as the original was authored. So where either comes from a pack, a part is drawn
// from its authored quad, whose uvs are then moved to wherever the replacement lies.
namespace kineo::detail {

/// Whether the skin swaps it for a picture that its uvs do not fit.
[[nodiscard]] inline bool needs_other_uvs(const PreparedTexture& original, const Skin& skin) {
    const SkinData::Swap* swap = swap_of(original, skin);
    return swap != nullptr && (original.texture->source || swap->sized.packed);
}

/// What a region is drawn from, given its authored uvs.
struct SkinnedRegion {
    RunTexture texture;
    std::optional<SheetPlace> place{};  ///< Nothing if those uvs are right as they are.

    /// An authored quad, cut to what is on the texture and with its uvs there. Nothing if none of it is.
    [[nodiscard]] std::optional<PreparedQuad> operator()(const PreparedQuad& authored) const;
};

[[nodiscard]] SkinnedRegion skinned_region(const AssetData& asset, RegionId region, const Skin& skin);

/// What the emit kernel draws for a frame.
struct SkinnedFrame {
    const FrameQuads* quads;  ///< Null if the frame must be drawn part by part.
    RunTexture texture;
    const SheetPlace* place = nullptr;  ///< If not null, the vertices need `move_uvs`.
};

/// `skinned_frame`, for a skin that has textures.
[[nodiscard]] SkinnedFrame swapped_frame(const AssetData& asset, const FrameQuads& frame, const Skin& skin);

/// `frame` is one run of `asset`.
[[nodiscard]] inline SkinnedFrame skinned_frame(const AssetData& asset, const FrameQuads& frame, const Skin& skin) {
    return has_swaps(skin) ? swapped_frame(asset, frame, skin)
                           : SkinnedFrame{&frame, {*frame.frame->texture, palette_of(skin)}};
}

void move_uvs(std::span<Vertex> vertices, const SheetPlace& place);

}  // namespace kineo::detail

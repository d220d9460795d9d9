#pragma once

#include <memory>
#include <vector>

#include "draw/prepared_frames.hpp"
#include "kineo/draw/skin.hpp"

namespace kineo::detail {

struct SkinData {
    /// A texture's size says what units its UVs are in, and the original's may come or go with a reload.
    struct Swap {
        std::uint64_t path_hash = 0;  ///< Of the original.
        Texture sized;
        Texture unsized;
        PreparedTexture prepared_sized{};
        PreparedTexture prepared_unsized{};
    };

    std::vector<Swap> swaps;

    [[nodiscard]] static const std::shared_ptr<const SkinData>& shared(const Skin& skin) { return skin.data_; }
};

/// What is drawn for `original`, which may be itself.
[[nodiscard]] inline const PreparedTexture& skinned(const PreparedTexture& original, const Skin& skin) {
    const PreparedTexture* drawn = &original;
    if (!skin) return *drawn;
    for (const SkinData::Swap& swap : SkinData::shared(skin)->swaps) {
        if (swap.path_hash != original.path_hash) continue;
        drawn = original.texture->size.empty() ? &swap.prepared_unsized : &swap.prepared_sized;
    }
    return *drawn;
}

}  // namespace kineo::detail

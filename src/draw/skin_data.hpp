#pragma once

#include <memory>
#include <optional>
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
    std::optional<Palette> palette;

    [[nodiscard]] const Palette* palette_or_null() const { return palette ? &*palette : nullptr; }
    [[nodiscard]] static Skin make_skin(SkinData data);
    [[nodiscard]] static const std::shared_ptr<const SkinData>& shared(const Skin& skin) { return skin.data_; }
};

/// What a run is drawn from.
struct RunTexture {
    const Texture* texture;
    const Palette* palette;
    RunKey key;  ///< With normal blend.

    RunTexture(const PreparedTexture& prepared, const Palette* colors = nullptr)
        : texture{prepared.texture}, palette{colors}, key{prepared.key} {
        if (palette != nullptr) key ^= palette->id() << 8;  // The low bits of a key are not part of its hash.
    }
};

/// What is drawn for `original`, which may be itself.
[[nodiscard]] inline RunTexture skinned(const PreparedTexture& original, const Skin& skin) {
    if (!skin) return original;
    const SkinData& data = *SkinData::shared(skin);
    const PreparedTexture* drawn = &original;
    for (const SkinData::Swap& swap : data.swaps) {
        if (swap.path_hash != original.path_hash) continue;
        drawn = original.texture->size.empty() ? &swap.prepared_unsized : &swap.prepared_sized;
    }
    return {*drawn, data.palette_or_null()};
}

}  // namespace kineo::detail

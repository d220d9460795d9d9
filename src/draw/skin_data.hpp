#pragma once

#include <memory>
#include <optional>
#include <span>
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
        std::vector<PreparedTexture> prepared_sheets{};  ///< For `sized.packed`.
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

/// All that a replacement is drawn from: itself, or the sheets that it was packed onto.
[[nodiscard]] inline std::span<const Texture> sheets_of(const Texture& replacement) {
    return replacement.packed ? std::span{replacement.packed->sheets} : std::span{&replacement, 1};
}

[[nodiscard]] inline const Palette* palette_of(const Skin& skin) {
    return skin ? SkinData::shared(skin)->palette_or_null() : nullptr;
}

[[nodiscard]] inline bool has_swaps(const Skin& skin) { return skin && !SkinData::shared(skin)->swaps.empty(); }

/// Null if the skin leaves it as it is.
[[nodiscard]] inline const SkinData::Swap* swap_of(const PreparedTexture& original, const Skin& skin) {
    if (!skin) return nullptr;
    for (const SkinData::Swap& swap : SkinData::shared(skin)->swaps) {
        if (swap.path_hash == original.path_hash) return &swap;
    }
    return nullptr;
}

/// What is drawn for `original`, which may be itself. If a pack is involved, `draw/packed_skins.hpp` has the uvs.
[[nodiscard]] inline RunTexture skinned(const PreparedTexture& original, const Skin& skin) {
    if (!skin) return original;
    const SkinData::Swap* swap = swap_of(original, skin);
    if (swap == nullptr) return {original, palette_of(skin)};
    const bool is_unsized = authored_size(*original.texture).empty() && !swap->sized.packed;
    return {is_unsized ? swap->prepared_unsized : swap->prepared_sized, palette_of(skin)};
}

}  // namespace kineo::detail

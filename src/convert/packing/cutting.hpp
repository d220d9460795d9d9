#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "kineo/convert/pack_files.hpp"

// Cuts the regions of one texture out of its picture.
namespace kineo::detail {

/// How a region is drawn. Rectangles are in the texture's pixels as authored.
struct RegionUse {
    Rect rect{};
    std::optional<Rect> sampled{};  ///< The bounds of what a skeleton's triangles sample, if any use it.
    bool may_trim = true;
};

/// Where a region is in the piece that was cut for it.
struct CutRegion {
    std::size_t piece = 0;
    Rect rect{};        ///< In the piece.
    Rect kept{};        ///< As in `RegionSource`.
    Affine to_piece{};  ///< From the texture's pixels as authored.
};

struct CutTexture {
    std::vector<Image> pieces{};
    std::vector<CutRegion> regions{};  ///< One for each use.
    Size authored{};
    bool is_premultiplied = false;
};

/// `texture.sampling` says how to scale it.
[[nodiscard]] Result<CutTexture> cut_texture(const Texture& texture, std::span<const RegionUse> uses,
                                             const Files& files, const PackFilesOptions& options);

}  // namespace kineo::detail

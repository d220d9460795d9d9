#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/asset_data.hpp"

// Between a packed asset and the loose one that it was made of. "Authored" is as in the loose one, and for an asset
// that was never packed, it is as it is.
namespace kineo::detail {

/// Where some of an authored picture lies on a sheet.
struct SheetPlace {
    Rect area{};      ///< In the authored picture's uvs. Whatever of it is outside `kept` is clear.
    Rect kept{};      ///< Likewise.
    Rect on_sheet{};  ///< `kept`, in the sheet's uvs.
    std::uint32_t sheet = 0;

    /// From the authored picture's uvs to the sheet's.
    [[nodiscard]] Affine matrix() const {
        const Vec2 scale{on_sheet.width / kept.width, on_sheet.height / kept.height};
        return {scale.x, 0, 0, scale.y, on_sheet.x - scale.x * kept.x, on_sheet.y - scale.y * kept.y};
    }
};

/// The nearest uv that is on a texture, even for NaN.
[[nodiscard]] inline Vec2 within_texture(Vec2 uv) {
    const auto clamped = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
    return {clamped(uv.x), clamped(uv.y)};
}

inline constexpr Rect all_uvs{0, 0, 1, 1};

/// Whether `inner` is within `outer`, but for rounding. Both are uvs.
[[nodiscard]] bool holds_uvs(const Rect& outer, const Rect& inner);

/// What became of one authored picture.
struct MovedPicture {
    std::string asset_name;
    std::vector<Texture> sheets;
    std::vector<SheetPlace> places;  ///< By the top and then the left of their areas, no two of which are equal.

    /// One that holds these uvs, or else the one that has most of them; null if none has any.
    [[nodiscard]] const SheetPlace* find(const Rect& uvs) const;
    /// The place of the whole picture, if that is all there is.
    [[nodiscard]] const SheetPlace* whole() const {
        return places.size() == 1 && holds_uvs(places[0].kept, all_uvs) ? places.data() : nullptr;
    }
};

/// Sets `Texture::packed` for all of the asset's textures.
void find_moved_pictures(AssetData& asset);

/// Nothing unless the region was packed. Its `sheet` is a `TextureId`, and its `kept` is empty if it shows nothing.
[[nodiscard]] std::optional<SheetPlace> sheet_place_of(const AssetData& asset, RegionId region);

[[nodiscard]] inline Size authored_size(const Texture& texture) {
    return texture.source ? texture.source->size : texture.size;
}
/// The pixels that uvs of 0..1 span. Those of a texture with no size are in pixels.
[[nodiscard]] inline Vec2 uv_extent(Size size) {
    return size.empty() ? Vec2{1, 1} : Vec2{static_cast<float>(size.width), static_cast<float>(size.height)};
}

[[nodiscard]] const Rect& authored_rect(const AssetData& asset, RegionId region);
[[nodiscard]] VisibleRegion authored_region(const AssetData& asset, RegionId region);
/// From the authored region's own pixels to the clip's space.
[[nodiscard]] Affine authored_matrix(const AssetData& asset, const Part& part);
[[nodiscard]] Quad authored_quad(const AssetData& asset, const Part& part);
/// From pixels of the region's texture to those of its authored one.
[[nodiscard]] Affine to_authored_pixels(const AssetData& asset, RegionId region);

}  // namespace kineo::detail

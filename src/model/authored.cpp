#include "model/authored.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <string_view>
#include <tuple>
#include <utility>

#include "model/asset_tables.hpp"
#include "model/sort.hpp"

namespace kineo::detail {
namespace {

Rect as_uvs(const Rect& pixels, Size size) {
    const Vec2 extent = uv_extent(size);
    return {pixels.x / extent.x, pixels.y / extent.y, pixels.width / extent.x, pixels.height / extent.y};
}

/// From the size of `from` to that of `to`. It does not scale along an axis on which either has no length.
Affine resizing(const Rect& from, const Rect& to) {
    const auto ratio = [](float before, float after) { return before > 0 && after > 0 ? after / before : 1; };
    return Affine::scaling({ratio(from.width, to.width), ratio(from.height, to.height)});
}

/// Of equal areas, the least trimmed is first.
auto area_order(const SheetPlace& place) {
    return std::tuple{place.area.y, place.area.x, place.area.height, place.area.width,
                      -place.kept.width * place.kept.height};
}

}  // namespace

bool holds_uvs(const Rect& outer, const Rect& inner) {
    constexpr float slack = 1e-6F;
    return outer.x <= inner.x + slack && outer.y <= inner.y + slack && inner.right() <= outer.right() + slack &&
           inner.bottom() <= outer.bottom() + slack;
}

const SheetPlace* MovedPicture::find(const Rect& uvs) const {
    // Pictures that are laid out alike nearly always have a region with the same corner.
    const auto corner = [](const SheetPlace& place) { return std::pair{place.area.y, place.area.x}; };
    const auto same = std::ranges::lower_bound(places, std::pair{uvs.y, uvs.x}, {}, corner);
    if (same != places.end() && holds_uvs(same->area, uvs)) return &*same;

    const SheetPlace* best = nullptr;
    float most = 0;
    for (const SheetPlace& place : places) {
        if (holds_uvs(place.area, uvs)) return &place;
        const Rect shared = intersect(place.area, uvs);
        if (shared.width * shared.height <= most) continue;
        most = shared.width * shared.height;
        best = &place;
    }
    return best;
}

void find_moved_pictures(AssetData& asset) {
    std::map<std::string_view, std::shared_ptr<MovedPicture>> by_source;
    std::vector<std::pair<MovedPicture*, std::uint32_t>> sheets;
    for (Texture& texture : asset.textures) {
        texture.packed.reset();
        if (!texture.source) continue;
        std::shared_ptr<MovedPicture>& picture = by_source[texture.source->path];
        if (!picture) picture = std::make_shared<MovedPicture>();
        sheets.resize(asset.textures.size());
        sheets[static_cast<std::size_t>(&texture - asset.textures.data())] = {
            picture.get(), static_cast<std::uint32_t>(picture->sheets.size())};
        picture->sheets.push_back(texture);
        texture.packed = picture;
    }
    for (std::uint32_t region = 0; region < asset.region_sources.size(); ++region) {
        std::optional<SheetPlace> place = sheet_place_of(asset, RegionId{region});
        if (!place || place->area.empty()) continue;
        MovedPicture* picture = nullptr;
        std::tie(picture, place->sheet) = sheets[place->sheet];
        picture->places.push_back(*place);
    }
    for (const auto& [path, picture] : by_source) {
        picture->asset_name = asset.name;
        std::vector<SheetPlace>& places = picture->places;
        sort_range(places, {}, [](const SheetPlace& place) {
            return std::tuple{area_order(place), place.sheet, place.on_sheet.x, place.on_sheet.y};
        });
        places.erase(std::ranges::unique(places, {}, &SheetPlace::area).begin(), places.end());
    }
}

std::optional<SheetPlace> sheet_place_of(const AssetData& asset, RegionId region) {
    const RegionSource* source = asset.source_of(region);
    if (source == nullptr) return std::nullopt;
    const auto& [id, rect] = asset.regions[index(region)];
    const Texture& sheet = asset.textures[index(id)];
    const Size size = sheet.source->size;
    return SheetPlace{as_uvs(unite(source->rect, source->kept), size),
                      rect.empty() ? Rect{} : as_uvs(source->kept, size), as_uvs(rect, sheet.size), index(id)};
}

const Rect& authored_rect(const AssetData& asset, RegionId region) {
    const RegionSource* source = asset.source_of(region);
    return source != nullptr ? source->rect : asset.regions[index(region)].rect;
}

VisibleRegion authored_region(const AssetData& asset, RegionId region) {
    const RegionSource* source = asset.source_of(region);
    if (source == nullptr) return asset.visible_regions[index(region)];
    return visible_region(source->rect, asset.textures[index(asset.regions[index(region)].texture)].source->size);
}

Affine authored_matrix(const AssetData& asset, const Part& part) {
    const RegionSource* source = asset.source_of(part.region);
    if (source == nullptr) return part.matrix;
    const auto& [rect, kept] = *source;
    return part.matrix * resizing(kept, asset.regions[index(part.region)].rect) *
           Affine::translation({rect.x - kept.x, rect.y - kept.y});
}

Quad authored_quad(const AssetData& asset, const Part& part) {
    const Rect& rect = authored_rect(asset, part.region);
    return authored_matrix(asset, part) * Rect{0, 0, rect.width, rect.height};
}

Affine to_authored_pixels(const AssetData& asset, RegionId region) {
    const RegionSource* source = asset.source_of(region);
    if (source == nullptr) return {};
    const Rect& rect = asset.regions[index(region)].rect;
    return Affine::translation({source->kept.x, source->kept.y}) * resizing(rect, source->kept) *
           Affine::translation({-rect.x, -rect.y});
}

}  // namespace kineo::detail

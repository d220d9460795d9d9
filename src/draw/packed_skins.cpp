#include "draw/packed_skins.hpp"

#include <algorithm>

namespace kineo::detail {

std::optional<PreparedQuad> SkinnedRegion::operator()(const PreparedQuad& authored) const {
    if (!place) return authored;
    const auto [low, high] = authored.uv();
    const Rect& kept = place->kept;
    const Vec2 from{std::max(low.x, kept.x), std::max(low.y, kept.y)};
    const Vec2 to{std::min(high.x, kept.right()), std::min(high.y, kept.bottom())};
    constexpr float least = 1e-6F;  // A thinner piece is left by rounding.
    if (kept.empty() || !(to.x - from.x > least) || !(to.y - from.y > least)) return std::nullopt;

    // An edge that is not cut stays exactly where it is, and so still meets its neighbour.
    const auto mix = [](Vec2 a, Vec2 b, float t) { return t == 1 ? b : a + (b - a) * t; };
    const auto at = [&, start = low, size = high - low](float u, float v) {
        const auto& [top_left, bottom_right, top_right, bottom_left] = authored.corners;
        const float across = (u - start.x) / size.x;
        return mix(mix(top_left, top_right, across), mix(bottom_left, bottom_right, across), (v - start.y) / size.y);
    };
    const Affine to_sheet = place->matrix();
    return PreparedQuad::of({at(from.x, from.y), at(to.x, from.y), at(to.x, to.y), at(from.x, to.y)},
                            {within_texture(to_sheet * from), within_texture(to_sheet * to)}, authored.color());
}

SkinnedRegion skinned_region(const AssetData& asset, RegionId region, const Skin& skin) {
    const PreparedTexture& original = PreparedFrames::of(asset).textures[index(asset.regions[index(region)].texture)];
    const SkinData::Swap* swap = swap_of(original, skin);
    if (swap == nullptr) return {skinned(original, skin), sheet_place_of(asset, region)};
    if (!swap->sized.packed) return {skinned(original, skin)};

    // The uvs of an original that has no size are pixels of the replacement.
    const Vec2 unit = authored_size(*original.texture).empty() ? uv_extent(authored_size(swap->sized)) : Vec2{1, 1};
    const VisibleRegion visible = authored_region(asset, region);
    const Vec2 low = visible.uv_top_left;
    const Vec2 size = visible.uv_bottom_right - low;
    const SheetPlace* found =
        swap->sized.packed->find({low.x / unit.x, low.y / unit.y, size.x / unit.x, size.y / unit.y});
    if (found == nullptr) return {skinned(original, skin), SheetPlace{}};
    SheetPlace place = *found;
    place.kept = {place.kept.x * unit.x, place.kept.y * unit.y, place.kept.width * unit.x, place.kept.height * unit.y};
    return {{swap->prepared_sheets[place.sheet], palette_of(skin)}, place};
}

SkinnedFrame swapped_frame(const AssetData& asset, const FrameQuads& frame, const Skin& skin) {
    const PreparedTexture& original = *frame.frame->texture;
    SkinnedFrame drawn{&frame, skinned(original, skin)};
    const SkinData::Swap* swap = swap_of(original, skin);
    if (original.texture->source) {
        const FrameQuads& authored = authored_quads(asset, *frame.frame);
        if (authored.key == no_run) return {nullptr, original};
        if (swap != nullptr) drawn.quads = &authored;
    }
    if (swap == nullptr || !swap->sized.packed) return drawn;
    const SheetPlace* whole = swap->sized.packed->whole();
    if (whole == nullptr || authored_size(*original.texture).empty()) return {nullptr, original};
    return {drawn.quads, {swap->prepared_sheets[whole->sheet], palette_of(skin)}, whole};
}

void move_uvs(std::span<Vertex> vertices, const SheetPlace& place) {
    const Affine to_sheet = place.matrix();
    for (Vertex& vertex : vertices) vertex.uv = within_texture(to_sheet * vertex.uv);
}

}  // namespace kineo::detail

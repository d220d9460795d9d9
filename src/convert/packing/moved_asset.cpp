#include "convert/packing/moved_asset.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "kineo/model/asset_builder.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {
namespace {

using RegionUses = std::vector<std::optional<RegionUse>>;

/// As the validator has it. False for NaN.
bool is_in_range(const Rect& rect) {
    const auto fits = [](float value) { return std::abs(value) <= 1e15F; };
    return fits(rect.x) && fits(rect.y) && fits(rect.width) && fits(rect.height) && rect.width >= 0 && rect.height >= 0;
}

/// Unlike `unite`, it counts a rectangle that has no area.
Rect around(const Rect& a, const Rect& b) {
    const Vec2 low{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {low.x, low.y, std::max(a.right(), b.right()) - low.x, std::max(a.bottom(), b.bottom()) - low.y};
}

Rect around(std::span<const Vec2> points) {
    Rect box{points[0].x, points[0].y, 0, 0};
    for (const Vec2 point : points) box = around(box, {point.x, point.y, 0, 0});
    return box;
}

void add_skeleton_uses(const Skeleton& skeleton, RegionUses& uses) {
    for (const Attachment& attachment : skeleton.attachments) {
        const bool is_mesh = attachment.kind == AttachmentKind::mesh && attachment.uvs.count > 0;
        if (!is_mesh && attachment.kind != AttachmentKind::quad) continue;
        const Rect uvs = is_mesh ? around(slice(skeleton.positions, attachment.uvs)) : Rect{0, 0, 1, 1};
        for (const AttachmentPicture& picture : slice(skeleton.pictures, attachment.pictures)) {
            if (picture.missing) continue;
            const Rect box = around(picture.uv_matrix * uvs);
            if (std::optional<RegionUse>& use = uses[index(picture.region)])
                use->sampled = around(use->sampled.value_or(box), box);
        }
    }
}

/// Under `Blend::alpha`, transparent pixels have an effect.
void keep_transparent_edges(const AssetData& asset, RegionUses& uses) {
    if (std::ranges::find(asset.paints, Blend::alpha, &Paint::blend) == asset.paints.end()) return;
    for (std::optional<RegionUse>& use : uses) {
        if (use) use->may_trim = false;
    }
}

/// From the pixels of the new region to those of the old.
Affine to_old_region(const Rect& old, const CutRegion& cut) {
    const auto ratio = [](float kept, float stored) { return stored > 0 ? kept / stored : 1; };
    return Affine::translation({cut.kept.x - old.x, cut.kept.y - old.y}) *
           Affine::scaling({ratio(cut.kept.width, cut.rect.width), ratio(cut.kept.height, cut.rect.height)});
}

void adjust_parts(std::vector<PartDraft>& parts, std::vector<GroupDraft>& groups, std::span<const Affine> to_old) {
    for (PartDraft& part : parts) part.matrix = part.matrix * to_old[index(part.region)];
    for (GroupDraft& group : groups) adjust_parts(group.mask_parts, group.mask_groups, to_old);
}

/// Returns `to_old_region` for each region.
std::vector<Affine> move_regions(AssetBuilder& builder, std::span<const MovedRegion> moves) {
    std::vector<Affine> to_old(moves.size());
    std::map<std::pair<TextureId, const Texture*>, TextureId> appended;
    builder.region_sources.resize(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const auto& [sheet, corner, cut] = moves[i];
        if (sheet == nullptr) continue;
        Region& region = builder.regions[i];
        if (builder.textures[index(region.texture)].path != sheet->path) {
            const auto [at, is_new] =
                appended.try_emplace({region.texture, sheet}, static_cast<TextureId>(builder.textures.size()));
            if (is_new) {
                builder.textures.push_back(*sheet);
                builder.textures.back().source = builder.textures[index(region.texture)].source;
            }
            region.texture = at->second;
        }
        builder.region_sources[i] = {region.rect, cut.kept};
        to_old[i] = to_old_region(region.rect, cut);
        region.rect = {corner.x + cut.rect.x, corner.y + cut.rect.y, cut.rect.width, cut.rect.height};
    }
    return to_old;
}

}  // namespace

RegionUses region_uses(const Asset& asset) {
    const AssetData& data = AssetData::of(asset);
    RegionUses uses;
    uses.reserve(data.regions.size());
    for (const auto& [texture, rect] : data.regions) {
        const bool is_valid = index(texture) < data.textures.size() && is_in_range(rect);
        uses.push_back(is_valid ? std::optional{RegionUse{rect}} : std::nullopt);
    }
    if (const Skeleton* skeleton = asset.skeleton()) add_skeleton_uses(*skeleton, uses);
    keep_transparent_edges(data, uses);
    return uses;
}

Result<Asset> moved_asset(const Asset& asset, std::vector<Texture> textures, std::span<const MovedRegion> regions,
                          const Limits& limits) {
    AssetBuilder builder = AssetBuilder::from(asset);
    builder.textures = std::move(textures);
    const std::vector<Affine> to_old = move_regions(builder, regions);
    for (NamedRegion& named : builder.named_regions) named.matrix = named.matrix * to_old[index(named.region)];
    for (ClipDraft& clip : builder.clips) {
        for (FrameDraft& frame : clip.frames) adjust_parts(frame.parts, frame.groups, to_old);
    }
    if (builder.skeleton) {
        for (AttachmentPicture& picture : builder.skeleton->pictures) {
            if (picture.missing) continue;
            const MovedRegion& moved = regions[index(picture.region)];
            if (moved.sheet != nullptr)
                picture.uv_matrix = Affine::translation(moved.piece_corner) * moved.cut.to_piece * picture.uv_matrix;
        }
    }
    return builder.build(limits);
}

}  // namespace kineo::detail

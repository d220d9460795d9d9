#include "kineo/model/asset.hpp"

#include <algorithm>

#include "model/asset_data.hpp"
#include "model/skeleton_data.hpp"

namespace kineo {

using detail::AssetData;
using detail::index;
using detail::slice;

std::span<const detail::ClipIndex::value_type> detail::clips_with_hash(const ClipIndex& clips, std::uint32_t hash) {
    return std::ranges::equal_range(clips, hash, {}, &ClipIndex::value_type::first);
}

ClipId AssetData::find(ClipRef clip) const {
    const std::optional<std::string_view> wanted = clip.name();
    if (!wanted) return index(clip.id()) < clips.size() ? clip.id() : ClipId::none;
    for (const auto& [hash, id] : clips_with_hash(clips_by_hash, name_hash(*wanted))) {
        if (clips[index(id)].name == *wanted) return id;
    }
    return ClipId::none;
}

const RegionSource* AssetData::source_of(RegionId region) const {
    if (!exists(region, region_sources)) return nullptr;
    const TextureId texture = regions[index(region)].texture;
    return exists(texture, textures) && textures[index(texture)].source ? &region_sources[index(region)] : nullptr;
}

const Skeleton* Asset::skeleton() const { return data_ ? data_->skeleton.get() : nullptr; }

Asset AssetData::share(AssetData data) {
    Asset asset;
    asset.data_ = std::make_shared<const AssetData>(std::move(data));
    return asset;
}

const AssetData& AssetData::nothing() {
    static const AssetData empty;
    return empty;
}

std::string_view Asset::name() const { return AssetData::of(*this).name; }
std::string_view Asset::format() const { return AssetData::of(*this).format; }
const std::optional<RigAnchor>& Asset::anchor() const { return AssetData::of(*this).anchor; }
std::span<const std::string> Asset::symbols() const { return AssetData::of(*this).symbols; }

std::span<const Clip> Asset::clips() const { return AssetData::of(*this).clips; }
ClipId Asset::find(ClipRef clip) const { return AssetData::of(*this).find(clip); }

const Clip& Asset::clip(ClipId id) const {
    assert(index(id) < clips().size());
    return data_->clips[index(id)];
}

std::span<const Frame> Asset::frames(const Clip& clip) const { return slice(data_->frames, clip.frames); }
std::span<const Part> Asset::parts(const Frame& frame) const { return slice(AssetData::of(*this).parts, frame.parts); }

std::span<const FrameEvent> Asset::events(const Frame& frame) const {
    const AssetData& data = AssetData::of(*this);
    return slice(data.events, data.extras[frame.extras].events);
}

std::span<const Shape> Asset::shapes(const Frame& frame) const {
    const AssetData& data = AssetData::of(*this);
    return slice(data.shapes, data.extras[frame.extras].shapes);
}

std::span<const Point> Asset::points(const Frame& frame) const {
    const AssetData& data = AssetData::of(*this);
    return slice(data.points, data.extras[frame.extras].points);
}

const Motion* Asset::motion(const Frame& frame) const { return AssetData::of(*this).extras[frame.extras].motion.get(); }
ColorChange Asset::color_change(const Frame& frame) const {
    return AssetData::of(*this).extras[frame.extras].color_change;
}
std::optional<Borders> Asset::borders(const Frame& frame) const {
    return AssetData::of(*this).extras[frame.extras].borders;
}

Drawing Asset::drawing(const Frame& frame) const {
    return {frame.parts, AssetData::of(*this).extras[frame.extras].groups};
}

std::span<const Part> Asset::parts(Drawing drawing) const { return slice(AssetData::of(*this).parts, drawing.parts); }

std::span<const Group> Asset::groups(Drawing drawing) const {
    return slice(AssetData::of(*this).groups, drawing.groups);
}

std::span<const Filter> Asset::filters(const Group& group) const { return slice(data_->filters, group.filters); }

std::span<const Texture> Asset::textures() const { return AssetData::of(*this).textures; }
const Texture& Asset::texture(TextureId id) const { return data_->textures[index(id)]; }
const Region& Asset::region(RegionId id) const { return data_->regions[index(id)]; }
const RegionSource* Asset::region_source(RegionId id) const { return data_->source_of(id); }
std::span<const NamedRegion> Asset::named_regions() const { return AssetData::of(*this).named_regions; }
const NamedRegion* Asset::find_region(std::string_view name) const {
    const auto found = std::ranges::find(named_regions(), name, &NamedRegion::name);
    return found == named_regions().end() ? nullptr : &*found;
}
const Paint& Asset::paint(PaintId id) const { return data_->paints[index(id)]; }

Quad Asset::quad(const Part& part) const {
    const Rect& rect = region(part.region).rect;
    return part.matrix * Rect{0, 0, rect.width, rect.height};
}

}  // namespace kineo

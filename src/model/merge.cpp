#include <array>
#include <bit>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "kineo/model/asset_builder.hpp"
#include "model/asset_data.hpp"
#include "model/translate.hpp"

namespace kineo {
namespace {

using detail::index;

template <class Change>
void for_each_part(std::vector<PartDraft>& parts, std::vector<GroupDraft>& groups, const Change& change) {
    for (PartDraft& part : parts) change(part);
    for (GroupDraft& group : groups) for_each_part(group.mask_parts, group.mask_groups, change);
}

/// An id that was out of range stays out of range, for `build` to report.
template <class Id>
Id renumbered(Id id, const std::vector<Id>& new_ids) {
    return index(id) < new_ids.size() ? new_ids[index(id)] : Id{std::numeric_limits<std::uint32_t>::max()};
}

using TextureIdentity = std::tuple<std::string, std::optional<std::string>, std::uintptr_t>;

/// Two packs may each embed a sheet of one path.
TextureIdentity identity_of(const Texture& texture) {
    return {texture.path, texture.source ? std::optional{texture.source->path} : std::nullopt,
            std::bit_cast<std::uintptr_t>(texture.embedded.get())};
}

RegionSource source_or_itself(const AssetBuilder& builder, std::size_t region) {
    const Rect& rect = builder.regions[region].rect;
    return region < builder.region_sources.size() ? builder.region_sources[region] : RegionSource{rect, rect};
}

std::vector<TextureId> merge_textures(AssetBuilder& base, std::vector<Texture> textures) {
    std::vector<TextureId> ids;
    ids.reserve(textures.size());
    std::map<TextureIdentity, TextureId> known;
    for (std::uint32_t i = 0; i < base.textures.size(); ++i) known.emplace(identity_of(base.textures[i]), TextureId{i});
    for (Texture& texture : textures) {
        const auto [entry, is_new] = known.emplace(identity_of(texture), static_cast<TextureId>(base.textures.size()));
        if (is_new) base.textures.push_back(texture);
        ids.push_back(entry->second);
        // The later texture's size is more up to date.
        if (!texture.size.empty()) base.textures[index(ids.back())] = std::move(texture);
    }
    return ids;
}

/// Equal regions become one, so an asset does not grow each time that the same file is merged into it.
std::vector<RegionId> merge_regions(AssetBuilder& base, const AssetBuilder& other,
                                    const std::vector<TextureId>& texture_ids) {
    using Bits = std::pair<std::array<std::uint32_t, 5>, std::array<std::uint32_t, 8>>;
    const auto bits_of = [](const Region& region, const RegionSource& source) {
        return Bits{std::bit_cast<Bits::first_type>(region), std::bit_cast<Bits::second_type>(source)};
    };
    const bool has_sources = !base.region_sources.empty() || !other.region_sources.empty();
    std::map<Bits, RegionId> known;
    for (std::uint32_t i = 0; i < base.regions.size(); ++i) {
        const RegionSource source = source_or_itself(base, i);
        if (has_sources && i == base.region_sources.size()) base.region_sources.push_back(source);
        known.emplace(bits_of(base.regions[i], source), RegionId{i});
    }

    std::vector<RegionId> ids;
    ids.reserve(other.regions.size());
    for (Region region : other.regions) {
        const RegionSource source = source_or_itself(other, ids.size());
        region.texture = renumbered(region.texture, texture_ids);
        const auto [entry, is_new] = known.try_emplace(bits_of(region, source));
        if (is_new) entry->second = base.add_region(region.texture, region.rect);
        if (is_new && has_sources) base.region_sources.push_back(source);
        ids.push_back(entry->second);
    }
    return ids;
}

/// Each later item replaces the first item with its name, or else is appended. Returns where each went.
template <class Id = std::uint32_t, class Item, class Name>
std::vector<Id> replace_or_add(std::vector<Item>& items, std::vector<Item> later, Name name_of) {
    std::vector<Id> ids;
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < items.size(); ++i) places.emplace(std::invoke(name_of, items[i]), i);
    for (Item& item : later) {
        if (const auto place = places.extract(std::invoke(name_of, item))) {
            ids.push_back(static_cast<Id>(place.mapped()));
            items[place.mapped()] = std::move(item);
        } else {
            ids.push_back(static_cast<Id>(items.size()));
            items.push_back(std::move(item));
        }
    }
    return ids;
}

/// Drops the clips that animate `base`'s skeleton, but for those that `other` is about to replace.
void drop_skeleton_clips(AssetBuilder& base, const AssetBuilder& other) {
    std::set<std::string_view> replaced;
    for (const ClipDraft& clip : other.clips) replaced.insert(clip.name);
    std::vector<ClipDraft> kept;
    for (ClipDraft& clip : base.clips) {
        const bool animates = std::exchange(clip.timelines, {}).count > 0;
        if (replaced.erase(clip.name) > 0 || !animates) kept.push_back(std::move(clip));
    }
    base.clips = std::move(kept);
}

void renumber_clips(SkeletonBuilder& skeleton, const std::vector<ClipId>& ids) {
    const auto renumber = [&](ClipId& clip) { clip = renumbered(clip, ids); };
    for (SliderSettings& slider : skeleton.slider_settings) renumber(slider.clip);
    for (NestedSkeleton& nested : skeleton.nested) renumber(nested.first_clip);
    for (NestedClip& nested : skeleton.nested_clips) renumber(nested.clip), renumber(nested.follows);
}

Vec2 corner(const RigAnchor& anchor) { return {anchor.box.x, anchor.box.y}; }

}  // namespace

void detail::translate(FrameDraft& frame, Vec2 offset) {
    const auto move = [offset](auto& placed) {
        placed.matrix.tx += offset.x;
        placed.matrix.ty += offset.y;
    };
    for_each_part(frame.parts, frame.groups, move);
    for (Shape& shape : frame.shapes) shape.center = shape.center + offset;
    for (Point& point : frame.points) move(point);
}

void detail::translate(ClipDraft& clip, Vec2 offset) {
    if (offset == Vec2{}) return;
    for (FrameDraft& frame : clip.frames) translate(frame, offset);
}

void AssetBuilder::append(AssetBuilder other) {
    if (clips.empty() && !anchor) anchor = other.anchor;
    if (name.empty()) name = std::move(other.name);
    if (format.empty()) format = std::move(other.format);

    const std::vector<TextureId> texture_ids = merge_textures(*this, std::move(other.textures));
    const std::vector<RegionId> region_ids = merge_regions(*this, other, texture_ids);
    const auto renumber = [&](auto& user) { user.region = renumbered(user.region, region_ids); };
    for (NamedRegion& named : other.named_regions) renumber(named);
    for (ClipDraft& clip : other.clips) {
        for (FrameDraft& frame : clip.frames) for_each_part(frame.parts, frame.groups, renumber);
        if (anchor && other.anchor) {
            detail::translate(clip, corner(*other.anchor) - corner(*anchor));
            clip.box.reset();
        }
        if (clip.place.file.empty()) clip.place = other.place;
    }

    if (other.skeleton) drop_skeleton_clips(*this, other);
    const std::vector<ClipId> clip_ids = replace_or_add<ClipId>(clips, std::move(other.clips), &ClipDraft::name);
    if (other.skeleton) {
        for (AttachmentPicture& picture : other.skeleton->pictures) renumber(picture);
        renumber_clips(*other.skeleton, clip_ids);
        skeleton = std::move(other.skeleton);
    }
    replace_or_add(named_regions, std::move(other.named_regions), &NamedRegion::name);
    replace_or_add(symbols, std::move(other.symbols), std::identity{});
}

Result<Asset> merge(const Asset& base, const Asset& addition, const Limits& limits) {
    AssetBuilder builder = AssetBuilder::from(base);
    builder.append(AssetBuilder::from(addition));
    return builder.build(limits);
}

}  // namespace kineo

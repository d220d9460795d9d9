#include "model/asset_tables.hpp"

#include <algorithm>

#include "model/authored.hpp"
#include "model/clip_keys.hpp"
#include "model/sort.hpp"
#include "model/speed.hpp"

namespace kineo::detail {
namespace {

VisibleRegion crop(const Region& region, const std::vector<Texture>& textures) {
    if (index(region.texture) >= textures.size()) return {};  // No part uses it, or validation would have failed.
    return visible_region(region.rect, textures[index(region.texture)].size);
}

void mark_next_cycles(AssetData& data) {
    const auto next_clip = [&](ClipId id) {
        return data.clips[index(id)].loop ? ClipId::none : data.clips[index(id)].next;
    };
    std::vector<ClipId> reached_from(data.clips.size(), ClipId::none);
    for (std::uint32_t i = 0; i < data.clips.size(); ++i) {
        const ClipId start{i};
        ClipId at = start;
        for (; at != ClipId::none && reached_from[index(at)] == ClipId::none; at = next_clip(at)) {
            reached_from[index(at)] = start;
        }
        if (at == ClipId::none || reached_from[index(at)] != start) continue;
        for (; !data.clip_info[index(at)].in_next_cycle; at = next_clip(at))
            data.clip_info[index(at)].in_next_cycle = true;
    }
}

ClipInfo info_of(const AssetData& data, const Clip& clip) {
    ClipInfo info{.speed = to_millionths(clip.speed)};
    for (const Frame& frame : slice(data.frames, clip.frames)) {
        const FrameExtras& extras = data.extras[frame.extras];
        info.has_events = info.has_events || extras.events.count > 0;
        info.has_motion = info.has_motion || extras.motion || data.skeleton;
        info.changes_color = info.changes_color || extras.color_change != ColorChange{};
    }
    return info;
}

}  // namespace

VisibleRegion visible_region(const Rect& rect, Size size) {
    if (size.empty()) return {{}, {rect.width, rect.height}, {rect.x, rect.y}, {rect.right(), rect.bottom()}};

    const Vec2 extent{static_cast<float>(size.width), static_cast<float>(size.height)};
    const Rect shown = intersect(rect, {0, 0, extent.x, extent.y});
    if (shown.empty()) return {};
    return {{shown.x - rect.x, shown.y - rect.y},
            {shown.right() - rect.x, shown.bottom() - rect.y},
            {shown.x / extent.x, shown.y / extent.y},
            {shown.right() / extent.x, shown.bottom() / extent.y}};
}

Asset finish_asset(AssetData data) {
    find_moved_pictures(data);
    data.visible_regions.reserve(data.regions.size());
    for (const Region& region : data.regions) data.visible_regions.push_back(crop(region, data.textures));
    data.clip_info.reserve(data.clips.size());
    data.clips_by_hash.reserve(data.clips.size());
    for (std::uint32_t i = 0; i < data.clips.size(); ++i) {
        data.clip_info.push_back(info_of(data, data.clips[i]));
        data.clips_by_hash.emplace_back(name_hash(data.clips[i].name), ClipId{i});
    }
    sort_range(data.clips_by_hash);
    mark_next_cycles(data);
    assign_clip_keys(data);
    return AssetData::share(std::move(data));
}

}  // namespace kineo::detail

#include "skeleton/nested_tables.hpp"

#include <algorithm>

#include "model/sort.hpp"

namespace kineo::detail {
namespace {

ClipCues cues_among(const Skeleton& skeleton, Range timelines, const std::vector<bool>& is_host) {
    ClipCues cues;
    for (const SkeletonTimeline& timeline : slice(skeleton.timelines, timelines)) {
        if (timeline.channel == Channel::nested_clip) {
            cues.starts.push_back(timeline);
        } else if (timeline.channel == Channel::placeholder && is_host[timeline.target]) {
            cues.hosts[SlotId{timeline.target}] = timeline.keys;
        } else {
            continue;
        }
        for (const TimelineKey& key : slice(skeleton.keys, timeline.keys)) cues.times.push_back(key.time.count());
    }
    sort_range(cues.times);
    return cues;
}

}  // namespace

NestedTables::NestedTables(const AssetData& asset)
    : default_set_{asset.skeleton->default_set}, children_(asset.skeleton->nested.size() + 1) {
    const Skeleton& skeleton = *asset.skeleton;
    std::vector<bool> is_host(skeleton.slots.size());
    for (const NestedSkeleton& nested : skeleton.nested) is_host[index(nested.host)] = true;
    for (const Clip& clip : asset.clips) cues_.push_back(cues_among(skeleton, clip.timelines, is_host));

    for (std::uint32_t i = 0; i < skeleton.nested.size(); ++i) {
        const NestedSkeleton& nested = skeleton.nested[i];
        children_[index(nested.parent) + 1].push_back(NestedId{i});
        for (const NestedClip& own : slice(skeleton.nested_clips, nested.clips)) {
            cues_[index(own.clip)].owner = NestedId{i};
        }
    }
    for (std::uint32_t set = 0; set < skeleton.sets.size(); ++set) {
        for (const auto [placeholder, attachment] : slice(skeleton.set_entries, skeleton.sets[set].entries)) {
            if (!is_host[index(skeleton[placeholder].slot)]) continue;
            entries_[{placeholder, AttachmentSetId{set}}] =
                attachment == AttachmentId::none ? NestedId::none : skeleton[attachment].nested;
        }
    }
}

NestedId NestedTables::worn(PlaceholderId placeholder, std::span<const AttachmentSetId> sets) const {
    for (std::size_t i = sets.size() + 1; i-- > 0;) {
        const auto entry = entries_.find({placeholder, i == 0 ? default_set_ : sets[i - 1]});
        if (entry != entries_.end()) return entry->second;
    }
    return NestedId::none;
}

}  // namespace kineo::detail

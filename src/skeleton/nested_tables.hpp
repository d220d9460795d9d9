#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "model/skeleton_data.hpp"

namespace kineo::detail {

/// The keys of one clip that show, hide or start a nested skeleton.
struct ClipCues {
    NestedId owner = NestedId::none;  ///< The skeleton that the clip animates.
    std::map<SlotId, Range> hosts;    ///< The placeholder keys of the slots that are hosts.
    std::vector<SkeletonTimeline> starts;
    std::vector<std::int64_t> times;  ///< Of all those keys, sorted.
};

/// What playing its nested skeletons derives from a skeleton.
class NestedTables : public LazyTable::Base {
public:
    explicit NestedTables(const AssetData& asset);
    /// `asset` has a skeleton.
    [[nodiscard]] static const NestedTables& of(const AssetData& asset) {
        return asset.skeleton->nested_tables.get<NestedTables>(asset);
    }

    [[nodiscard]] const ClipCues& cues(ClipId clip) const { return cues_[index(clip)]; }
    /// `none`, the outermost skeleton, wraps round to the first place.
    [[nodiscard]] const std::vector<NestedId>& children(NestedId parent) const { return children_[index(parent) + 1]; }
    /// The nested skeleton that a host's placeholder holds when these sets are worn, or `none`.
    [[nodiscard]] NestedId worn(PlaceholderId placeholder, std::span<const AttachmentSetId> sets) const;

private:
    AttachmentSetId default_set_;
    std::vector<ClipCues> cues_;
    std::vector<std::vector<NestedId>> children_;
    std::map<std::pair<PlaceholderId, AttachmentSetId>, NestedId> entries_;
};

}  // namespace kineo::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "skeleton/nested_tables.hpp"
#include "skeleton/playhead.hpp"

namespace kineo::detail {

[[nodiscard]] inline bool has_nested(const AssetData& asset) {
    return asset.skeleton && !asset.skeleton->nested.empty();
}

/// Plays the clips of nested skeletons, as the clips around them direct. It lasts for one step.
class NestedPlayer {
public:
    /// `asset` has nested skeletons. If `playing` is empty, those that the setup pose shows begin now.
    NestedPlayer(const AssetData& asset, const SkeletonState& state, std::vector<NestedPlayback>& playing);

    /// The wall time, up to `most`, until any clip ends or reaches a cue. Tracks and nested clips advance by this much
    /// at a time, so that a cue takes effect at its own time. A step that has done too much work gets `most`.
    [[nodiscard]] std::int64_t time_to_next_cue(std::int64_t most);
    /// Comes before the tracks advance by as much.
    void advance(std::int64_t wall);

    /// A clip is at its start, or has just made this move.
    void on_start(ClipId clip);
    void on_move(ClipId clip, const PlayheadMove& move);
    /// Begins the nested skeletons within this one whose hosts have come to show them, and ends the others.
    void follow_hosts(NestedId parent = NestedId::none);

private:
    [[nodiscard]] TrackReader own_reader() const;
    [[nodiscard]] std::int64_t time_to_cue(const TrackReader& reader, const ClipPlayback& clip,
                                           std::int64_t most) const;
    [[nodiscard]] PlaceholderId placeholder_of_host(const NestedSkeleton& nested) const;
    [[nodiscard]] ClipId clip_after(ClipId clip) const;
    void start(NestedId id, ClipId clip);
    void hide(NestedId id);
    void pass_starts(const ClipCues& cues, std::int64_t after, std::int64_t until);

    const AssetData& asset_;
    const Skeleton& skeleton_;
    const NestedTables& tables_;
    const SkeletonState& state_;
    std::vector<NestedPlayback>& playing_;
    bool reads_tracks_ = false;
    std::size_t work_ = 0;
    std::size_t work_limit_;  ///< For one instant: clips that start each other can double the work at each level.
};

/// Lays the clips of the nested skeletons over the pose.
void lay_nested_clips(LocalPose& pose, const AssetData& asset, const SkeletonState& state);

}  // namespace kineo::detail

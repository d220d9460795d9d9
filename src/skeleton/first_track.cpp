#include <algorithm>

#include "play/state.hpp"
#include "skeleton/skeleton_playback.hpp"
#include "skeleton/track.hpp"

// Between a skeleton's tracks and a flipbook's playback.
namespace kineo::detail {
namespace {

void set_current_clip(const Asset& asset, TrackState& track, const PlayerState& state) {
    ClipPlayback& clip = track.clips[0];
    const bool is_ping_pong = has(state, Flag::ping_pong);
    clip.clip = current_clip(state);
    clip.passes = state.passes;
    clip.passes_overridden = has(state, Flag::passes_overridden);
    clip.backward = has(state, Flag::backward);
    clip.time = is_ping_pong ? time_in_clip(asset, state).count() : state.time;
    clip.remainder = is_ping_pong ? 0 : state.remainder;
    clip.cycles = state.cycles;
    clip.stretched = has(state, Flag::stretched);
    clip.stretched_speed = clip.stretched ? state.clip_speed : 0;
    clip.unstarted = has(state, Flag::unstarted);
    clip.changed = has(state, Flag::clip_changed);
    clip.finished = has(state, Flag::finished);

    if (queued_clip(state) == track.queue[0].clip) return;
    drop_queue(track);
    if (queued_clip(state) != ClipId::none) track.queue[track.queue_count++] = {.clip = queued_clip(state)};
}

/// Takes a clip of `from` to that of the same name in `to`, or to none.
void move_to_namesake(ClipPlayback& clip, const Asset& from, const Asset& to) {
    if (clip.clip != ClipId::none) clip.clip = to.find(from.clip(clip.clip).name);
    if (clip.clip != ClipId::none) clip.time = std::min(clip.time, to.clip(clip.clip).duration.count());
}

}  // namespace

PlayerState SkeletonPlayback::first_track(const SkeletonPlayer& player) {
    const SkeletonState& whole = player.state_;
    PlayerState state{.clock = whole.clock, .speed = whole.speed};
    set(state, Flag::paused, whole.paused);
    set(state, Flag::stopped, whole.stopped);
    set(state, Flag::report_cycles, whole.reports_cycles);
    set(state, Flag::mirrored, whole.mirrored);
    if (player.clip() == ClipId::none) return state;

    const TrackState& track = whole.tracks[0];
    const ClipPlayback& clip = track.clips[0];
    state.clip = index(clip.clip);
    state.passes = clip.passes;
    state.time = clip.time;
    state.remainder = clip.remainder;
    state.cycles = clip.cycles;
    state.clip_speed = TrackReader{AssetData::of(player.asset_), track, whole.speed}.own_speed(clip);
    set_queued(state, track.queue[0].clip);
    set(state, Flag::passes_overridden, clip.passes_overridden);
    set(state, Flag::backward, clip.backward);
    set(state, Flag::stretched, clip.stretched);
    set(state, Flag::unstarted, clip.unstarted);
    set(state, Flag::clip_changed, clip.changed);
    set(state, Flag::finished, clip.finished);
    return state;
}

void SkeletonPlayback::set_first_track(SkeletonPlayer& player, const PlayerState& state) {
    SkeletonState& whole = player.state_;
    whole.speed = state.speed;
    whole.paused = has(state, Flag::paused);
    whole.stopped = has(state, Flag::stopped);
    if (whole.stopped) whole.nested.clear();
    whole.reports_cycles = has(state, Flag::report_cycles);
    whole.mirrored = has(state, Flag::mirrored);
    if (current_clip(state) != ClipId::none) {
        if (whole.tracks.empty()) whole.tracks.emplace_back();
        set_current_clip(player.asset_, whole.tracks[0], state);
    }
    place_unstarted_clips(player.asset_, whole);
}

bool SkeletonPlayback::follow(SkeletonPlayer& player, const SkeletonPlayer& leader) {
    player.state_.tracks = leader.state_.tracks;
    for (TrackState& track : player.state_.tracks) {
        for (ClipPlayback& clip : track.clips) move_to_namesake(clip, leader.asset_, player.asset_);
    }
    const Skeleton& own = *player.asset_.skeleton();
    const Skeleton& theirs = *leader.asset_.skeleton();
    const RootMotion& root = leader.state_.root;
    player.state_.root = {root.bone == BoneId::none ? root.bone : own.find_bone(theirs.name(root.bone)), root.axes};
    const auto are_namesakes = [&](const NestedSkeleton& a, const NestedSkeleton& b) {
        return own.name(a) == theirs.name(b);
    };
    if (std::ranges::equal(own.nested, theirs.nested, are_namesakes)) {
        player.state_.nested = leader.state_.nested;
        for (ClipPlayback& clip : player.state_.nested) move_to_namesake(clip, leader.asset_, player.asset_);
    }
    return player.clip() != ClipId::none;
}

bool SkeletonPlayback::follow(SkeletonPlayer& player, const Asset& asset, const PlayerState& leader) {
    if (current_clip(leader) == ClipId::none) return false;
    player.state_.tracks.assign(1, {});
    ClipPlayback& clip = player.state_.tracks[0].clips[0];
    clip.clip = current_clip(leader);
    clip.time = time_in_clip(asset, leader).count();
    move_to_namesake(clip, asset, player.asset_);
    return clip.clip != ClipId::none;
}

}  // namespace kineo::detail

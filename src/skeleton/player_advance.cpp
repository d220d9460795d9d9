#include <algorithm>
#include <cstdlib>
#include <utility>

#include "kineo/model/thread_scratch.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "model/position.hpp"
#include "model/skeleton_data.hpp"
#include "play/state.hpp"
#include "skeleton/nested_player.hpp"
#include "skeleton/skeleton_playback.hpp"
#include "skeleton/track_stepper.hpp"

namespace kineo {
namespace detail {
namespace {

constexpr std::int64_t physics_step = Flicks::period::den / 60;
/// Of a longer step, physics runs only this much, from rest.
constexpr std::int64_t most_physics_time = 3600 * physics_step;

bool has_physics(const AssetData& asset) { return asset.skeleton && !asset.skeleton->physics_settings.empty(); }

/// Everything before solving.
void blend_and_edit(const SkeletonPlayer& player, SkeletonPose& pose, PoseEdit edit) {
    player.blend(pose.local);
    for (const auto& [bone, aims, target, weight] : player.state().bones) {
        aims ? aim_bone(pose, bone, target, weight) : move_bone(pose, bone, target);
    }
    edit(pose);
}

// The tracks stop at each physics step, so that the springs see the same poses however time is cut.
bool advance_with_physics(const SkeletonPlayer& player, SkeletonState& state, std::int64_t wall, EventSink sink,
                          PoseEdit edit) {
    const AssetData& asset = AssetData::of(player.asset());
    const std::int64_t rate = std::abs(state.speed);
    PhysicsClock& clock = state.physics_clock;
    std::int64_t now = 0;
    bool dropped = false;
    if (const std::int64_t most = Distance{most_physics_time}.wall_time(rate); wall > most) {
        now = wall - most;
        dropped = advance_tracks(asset, state, 0, now, sink);
        state.physics.reset();
        clock = {};
    }

    // It is taken for the call, since `edit` may advance another player.
    auto& spare = detail::thread_scratch<SkeletonPose, struct SparePose>();
    SkeletonPose scratch = std::move(spare);
    do {
        const Position from{clock.time, clock.remainder};
        const std::int64_t due = from.up_to(clock.next_step).wall_time(rate);
        const std::int64_t span = std::min({due, wall - now, longest_move});
        dropped = advance_tracks(asset, state, now, now + span, sink) || dropped;
        now += span;
        const Position to = from.after(span, rate);
        clock.time = to.time;
        clock.remainder = to.remainder;
        if (span < due) continue;
        blend_and_edit(player, scratch, edit);
        step_physics(scratch, state.physics, Flicks{clock.next_step});
        clock.next_step += physics_step;
    } while (now < wall);
    scratch.local.asset = scratch.memory.working.asset = {};
    spare = std::move(scratch);
    return dropped;
}

}  // namespace

bool SkeletonPlayback::advance(SkeletonPlayer& player, Flicks dt, std::int32_t time_scale, EventSink sink,
                               PoseEdit edit) {
    SkeletonState& state = player.state_;
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    state.clock = clock_after(state.clock, wall);
    if (state.paused) return false;
    const AssetData& asset = AssetData::of(player.asset_);
    const std::int32_t speed = std::exchange(state.speed, scaled_speed(state.speed, time_scale));
    const bool dropped = has_physics(asset) ? advance_with_physics(player, state, wall, sink, edit)
                                            : advance_tracks(asset, state, 0, wall, sink);
    state.speed = speed;
    return dropped;
}

bool SkeletonPlayback::is_still(const SkeletonPlayer& player) {
    const auto has_ended = [](const TrackState& track) { return track.clip_count == 1 && !is_running(track.clips[0]); };
    const AssetData& asset = AssetData::of(player.asset_);
    const std::vector<NestedPlayback>& nested = player.state_.nested;
    const bool nested_move = has_nested(asset) && (nested.empty() || std::ranges::any_of(nested, is_running));
    return player.paused() ||
           (std::ranges::all_of(player.state_.tracks, has_ended) && !nested_move && !has_physics(asset));
}

}  // namespace detail

void SkeletonPlayer::advance(Duration dt, Events& events, PoseEdit edit) {
    events.events_.clear();
    detail::SkeletonPlayback::advance(*this, dt.flicks(), detail::unit_speed, {&events.events_}, edit);
    if (!events.empty() && events.names_ != asset_) events.names_ = asset_;
}

void SkeletonPlayer::advance(Duration dt, PoseEdit edit) {
    detail::SkeletonPlayback::advance(*this, dt.flicks(), detail::unit_speed, {}, edit);
}

void SkeletonPlayer::solve(SkeletonPose& pose) const {
    kineo::solve(pose, state_.physics, Flicks{state_.physics_clock.time});
    pose.mirrored = state_.mirrored;
}

void SkeletonPlayer::pose(SkeletonPose& pose, PoseEdit edit) const {
    detail::blend_and_edit(*this, pose, edit);
    solve(pose);
}

}  // namespace kineo

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "kineo/skeleton/skeleton_player.hpp"
#include "model/position.hpp"
#include "model/skeleton_data.hpp"
#include "skeleton/track_stepper.hpp"

namespace kineo {
namespace {

constexpr std::int64_t physics_step = Flicks::period::den / 60;
/// Of a longer step, physics runs only this much, from rest.
constexpr std::int64_t most_physics_time = 3600 * physics_step;

}  // namespace

void SkeletonPlayer::advance(Duration dt, Events& events, PoseEdit edit) {
    events.events_.clear();
    advance_state(dt.flicks(), &events.events_, edit);
    if (!events.empty() && events.names_ != asset_) events.names_ = asset_;
}

void SkeletonPlayer::advance(Duration dt, PoseEdit edit) { advance_state(dt.flicks(), nullptr, edit); }

void SkeletonPlayer::advance_state(Flicks dt, std::vector<Event>* events, PoseEdit edit) {
    if (state_.paused) return;
    const detail::AssetData& asset = detail::AssetData::of(asset_);
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    if (asset.skeleton && !asset.skeleton->physics_settings.empty()) return advance_with_physics(wall, events, edit);
    detail::advance_tracks(asset, state_, 0, wall, events);
}

// The tracks stop at each physics step, so that the springs see the same poses however time is cut.
void SkeletonPlayer::advance_with_physics(std::int64_t wall, std::vector<Event>* events, PoseEdit edit) {
    const detail::AssetData& asset = detail::AssetData::of(asset_);
    const std::int64_t rate = std::abs(state_.speed);
    detail::PhysicsClock& clock = state_.physics_clock;
    std::int64_t now = 0;
    if (const std::int64_t most = detail::Distance{most_physics_time}.wall_time(rate); wall > most) {
        now = wall - most;
        detail::advance_tracks(asset, state_, 0, now, events);
        state_.physics.reset();
        clock = {};
    }

    // It is taken for the call, since `edit` may advance another player.
    thread_local SkeletonPose spare;
    SkeletonPose scratch = std::move(spare);
    do {
        const detail::Position from{clock.time, clock.remainder};
        const std::int64_t due = from.up_to(clock.next_step).wall_time(rate);
        const std::int64_t span = std::min({due, wall - now, detail::longest_move});
        detail::advance_tracks(asset, state_, now, now + span, events);
        now += span;
        const detail::Position to = from.after(span, rate);
        clock.time = to.time;
        clock.remainder = to.remainder;
        if (span < due) continue;
        blend(scratch.local);
        edit(scratch);
        step_physics(scratch, state_.physics, Flicks{clock.next_step});
        clock.next_step += physics_step;
    } while (now < wall);
    scratch.local.asset = scratch.memory.working.asset = {};
    spare = std::move(scratch);
}

void SkeletonPlayer::solve(SkeletonPose& pose) const {
    kineo::solve(pose, state_.physics, Flicks{state_.physics_clock.time});
}

void SkeletonPlayer::pose(SkeletonPose& pose, PoseEdit edit) const {
    blend(pose.local);
    edit(pose);
    solve(pose);
}

}  // namespace kineo

#include "world/skeletons/skeletons.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "draw/skeleton_shapes.hpp"
#include "skeleton/skeleton_playback.hpp"
#include "world/transforms/resolver.hpp"

namespace kineo::detail {
namespace {

/// The version of a pose that depends on its own player alone. No count of changes is 0 once there is a sprite.
constexpr std::uint64_t own_pose = 0;
constexpr std::size_t poses_in_a_job = 8;

/// The placement has the mirroring.
void write_unmirrored(const SkeletonPlayer& player, SkeletonPose& pose) {
    player.pose(pose);
    pose.mirrored = false;
}

}  // namespace

PlayerState Skeletons::state(Row row, const Clocks& clocks) const {
    const SkeletonPlayer* found = find(row);
    if (found == nullptr) return clocks.state(row);
    PlayerState track = SkeletonPlayback::first_track(*found);
    track.clock = clocks.now();
    return track;
}

void Skeletons::add(Row row, const Asset& asset) {
    entries_.push_back({SkeletonPlayer{asset}, row});
    slots_.set(row, static_cast<Slot>(entries_.size()));
    rows_.insert(std::ranges::lower_bound(rows_, row), row);
}

void Skeletons::remove(Row row) {
    const Slot slot = slots_[row];
    if (slot == no_slot) return;
    slots_.set(entries_.back().row, slot);
    slots_.set(row, no_slot);
    std::swap(entries_[slot - 1], entries_.back());
    entries_.pop_back();
    rows_.erase(std::ranges::lower_bound(rows_, row));
}

void Skeletons::keep(std::span<const Row> kept, std::span<const Row> new_rows) {
    slots_.keep(kept);
    for (Entry& moved : entries_) moved.row = new_rows[moved.row];
    for (Row& row : rows_) row = new_rows[row];
}

void Skeletons::feel_movement(const Resolver& resolver) {
    const Clocks& clocks = resolver.clocks;
    const Placements& placements = resolver.placements;
    for (auto& [moved, row, felt, kept] : entries_) {
        if (moved.asset().skeleton()->physics_settings.empty()) continue;
        // Tweens and points move sprites inside a step, so what the springs felt of those would depend on how time is
        // cut.
        const Affine matrix = resolver.resting_matrix(row);
        const Vec2 position{matrix.tx, matrix.ty};
        const Vec2 offset = position - std::exchange(felt, position).value_or(position);
        if (offset == Vec2{} || moved.paused() || clocks.time_scale(row) == 0) continue;
        const Axes axes = Axes::of(matrix).scaled(size_factor(placements.layout(row), skeleton_box(moved.asset())));
        if (const std::optional<Affine> inverse = axes.at({}).inverse()) moved.move_physics(*inverse * offset);
    }
}

void Skeletons::step(Row row, Flicks dt, const Clocks& clocks, StepEvents& events) {
    const std::int32_t scale = clocks.time_scale(row);
    if (scale == 0) return;
    if (!SkeletonPlayback::is_still(player(row))) mark_changed(row);
    if (SkeletonPlayback::advance(player(row), dt, scale, {&events.fired, events.room()})) events.dropped = true;
    events.fired_rows.resize(events.fired.size(), row);
}

void Skeletons::advance(Flicks dt, const Clocks& clocks, StepEvents& events) {
    events.fired.clear();
    events.fired_rows.clear();
    for (const Row row : rows_) step(row, dt, clocks, events);
    events.merge_fired();
}

void Skeletons::advance_alone(Row row, Flicks from, Flicks to, const Clocks& clocks, StepEvents& events) {
    events.fired.clear();
    events.fired_rows.clear();
    step(row, to - from, clocks, events);
    for (Event& event : events.fired) event.at += from;
    events.merge_fired();
}

const KeptPose& Skeletons::pose(Row row) {
    Entry& posed = entry(row);
    if (!posed.pose.is_for(own_pose)) write_unmirrored(posed.player, posed.pose.renew(own_pose));
    return posed.pose;
}

const KeptPose& Skeletons::shared_pose(Row row, Row leader, const Clocks& clocks, std::uint64_t changes) {
    KeptPose& kept = entry(row).pose;
    if (kept.is_for(changes)) return kept;
    follower_.resize(1);
    SkeletonPlayer& follower = follower_[0] = player(row);
    const bool has_clip = find(leader) != nullptr
                              ? SkeletonPlayback::follow(follower, player(leader))
                              : SkeletonPlayback::follow(follower, clocks.asset(leader), clocks.state(leader));
    const SkeletonPlayer nothing;
    write_unmirrored(has_clip ? follower : nothing, kept.renew(changes));
    return kept;
}

void Skeletons::pose_all(const Placements& placements, const Hierarchy& hierarchy, const ParallelFor& parallel_for) {
    to_pose_.clear();
    for (const Entry& each : entries_) {
        if (each.pose.is_for(own_pose) || placements.has(each.row, Feature::hidden)) continue;
        if (!hierarchy[each.row].shares_clock) to_pose_.push_back(each.row);
    }
    if (to_pose_.size() <= poses_in_a_job) return;
    const auto job = [&](std::size_t number) {
        const std::size_t end = std::min((number + 1) * poses_in_a_job, to_pose_.size());
        for (std::size_t i = number * poses_in_a_job; i < end; ++i) std::ignore = pose(to_pose_[i]);
    };
    parallel_for((to_pose_.size() + poses_in_a_job - 1) / poses_in_a_job, std::cref(job));
}

}  // namespace kineo::detail

#include "world/tweens/tweens.hpp"

#include "model/longest_time.hpp"
#include "play/position.hpp"
#include "play/state.hpp"

namespace kineo::detail {
namespace {

/// Of a run that writes nothing and serves as a timer.
const TrackGroup& timer_group() {
    static const TrackGroup group{.keys = {TrackGroup::Key{}}, .duration = longest_time};
    return group;
}

/// It ends after `wall`, or sooner if that is very long.
TweenRun timer_run(std::int64_t wall) {
    return {
        .clock = {.time = std::max<std::int64_t>(longest_time.count() - wall, 0), .speed = unit_speed, .passes = 1}};
}

}  // namespace

void Tweens::catch_up(TweenRuns& runs, std::int64_t from, std::int64_t to) { tick(runs, clock_gap(from, to).count()); }

void Tweens::catch_up_all(std::int64_t time) {
    for (Target& target : targets_) catch_up(target.runs, std::exchange(target.synced_at, time), time);
}

void Tweens::read(Row row, const Looks& looks, TweenRuns& runs, Properties& properties) const {
    properties = looks.properties[row];
    if (slots_[row] == no_slot) return;
    const Target& target = targets_[slots_[row] - 1];
    runs = target.runs;
    catch_up(runs, target.synced_at, now_);
    write_current(runs, properties);
}

void Tweens::add_target(Row row, Target target) {
    if (free_slots_.empty()) {
        targets_.emplace_back();
        free_slots_.push_back(static_cast<Slot>(targets_.size()));
    }
    slots_.set(row, free_slots_.back());
    free_slots_.pop_back();
    target_of(row) = std::move(target);
}

std::uint32_t Tweens::batch_for(const TrackGroup& group, PropertySet written) {
    const auto [entry, is_new] = batch_positions_.try_emplace({group.properties.to_ullong(), written.to_ullong()},
                                                              static_cast<std::uint32_t>(batches_.size()));
    if (is_new) batches_.emplace_back(group, written);
    return entry->second;
}

void Tweens::remove_lanes(Target& target) {
    for (; !target.lanes.empty(); target.lanes.pop_back()) {
        const LaneRef ref = target.lanes.back();
        TweenBatch& batch = batches_[ref.batch];
        const LaneRef last{ref.batch, batch.size() - 1};
        *std::ranges::find(target_of(batch.row(last.lane)).lanes, last) = ref;
        batch.remove(ref.lane);
    }
}

void Tweens::assign_lanes(Row row, const Properties& properties, Looks& looks) {
    looks.set_properties(row, properties);
    if (slots_[row] == no_slot) return;
    Target& target = target_of(row);
    target.synced_at = now_;
    remove_lanes(target);

    const auto add_lane = [&](const TweenRun& run, const TrackGroup& group, PropertySet written) {
        const std::uint32_t batch = batch_for(group, written);
        target.lanes.push_back({batch, batches_[batch].add(row, run, group, now_, looks.properties)});
    };
    PropertySet taken;
    target.runs.for_each_owner([&](const TweenRun& run, PropertySet owned) {
        for (const TrackGroup& group : TweenData::of(run.tween).groups) {
            if (const PropertySet written = group.properties & owned; written.any()) add_lane(run, group, written);
        }
        taken |= owned;
    });
    if (target.runs.any_overridden() && target.runs.time_to_end != never) {
        add_lane(timer_run(target.runs.time_to_end), timer_group(), {});
    }
    looks.expect_changes(row, taken);
}

void Tweens::remove(Row row) {
    if (slots_[row] == no_slot) return;
    remove_lanes(target_of(row));
    target_of(row) = {};
    free_slots_.push_back(slots_[row]);
    slots_.set(row, no_slot);
}

void Tweens::keep(std::span<const Row> kept) {
    slots_.keep(kept);
    for (Row row = 0; row < kept.size(); ++row) {
        if (slots_[row] == no_slot) continue;
        for (const LaneRef ref : target_of(row).lanes) batches_[ref.batch].set_row(ref.lane, row);
    }
}

void Tweens::advance(Flicks dt, Looks& looks, StepEvents& events) {
    // Neither the gap since a lane was planned nor that since a sprite changed may overflow.
    const std::int64_t wall = std::clamp<std::int64_t>(dt.count(), 0, never - horizon);
    const std::int64_t before = std::exchange(now_, clock_after(now_, wall));
    if (wall > horizon) catch_up_all(before);
    ended_.clear();
    for (TweenBatch& batch : batches_) batch.advance(now_, wall, looks.properties, ended_);

    std::ranges::sort(ended_);
    ended_.erase(std::unique(ended_.begin(), ended_.end()), ended_.end());
    events.fired.clear();
    events.fired_rows.clear();
    for (const Row row : ended_) {
        Target& target = target_of(row);
        Properties properties = looks.properties[row];
        catch_up(target.runs, target.synced_at, before);
        detail::advance(target.runs, properties, Flicks{wall}, &events.fired);
        events.fired_rows.resize(events.fired.size(), row);
        assign_lanes(row, properties, looks);
    }
    events.merge_fired();
    if (wall > horizon) catch_up_all(now_);
}

}  // namespace kineo::detail

#include "world/tweens/tweens.hpp"

#include "model/longest_time.hpp"
#include "model/position.hpp"
#include "model/sort.hpp"
#include "play/state.hpp"
#include "world/tweens/segment.hpp"
#include "world/tweens/sprite_values.hpp"

namespace kineo::detail {
namespace {

const TrackGroup& timer_group() {
    static const TrackGroup group = TrackGroup::timer(longest_time);
    return group;
}

/// A run of `timer_group` that ends after `wall`, or sooner if that is very long.
TweenRun timer_run(std::int64_t wall) {
    return {
        .clock = {.time = std::max<std::int64_t>(longest_time.count() - wall, 0), .speed = unit_speed, .passes = 1}};
}

/// The properties whose columns change when these are written.
PropertySet shown_by(PropertySet written) {
    return (written & ~all_extras) |
           (written & extras_between(Extra::shake_x, Extra::shake_rotation)) >> property_count;
}

}  // namespace

void Tweens::catch_up(TweenRuns& runs, std::int64_t from, std::int64_t to) { tick(runs, clock_gap(from, to).count()); }

void Tweens::catch_up_all(std::int64_t time) {
    for (Target& target : targets_) catch_up(target.runs, std::exchange(target.synced_at, time), time);
}

TweenValues Tweens::stored_values(Row row, const Placements& placements) const {
    const Slot scalar = slots_[row] == no_slot ? no_slot : targets_[slots_[row] - 1].scalar;
    TweenValues values{scalar == no_slot ? placements.properties[row] : scalars_[scalar - 1].values.properties};
    read_extras(placements, row, values);
    return values;
}

void Tweens::read(Row row, const Placements& placements, TweenRuns& runs, TweenValues& values) const {
    values = stored_values(row, placements);
    if (slots_[row] == no_slot) return;
    const Target& target = targets_[slots_[row] - 1];
    runs = target.runs;
    catch_up(runs, target.synced_at, now_);
    detail::set_time_scale(runs, unit_speed);
    write_current(runs, values);
}

void Tweens::save(Row row, const Placements& placements, TweenWriter& out) const {
    TweenRuns runs;
    TweenValues values;
    read(row, placements, runs, values);
    out.put(runs, values.properties);
}

void Tweens::restore(Row row, Placements& placements, TweenReader& in) {
    const TweenState state = in.get();
    if (!in.bytes().ok()) return;
    change(row, placements, [&](auto& runs, auto& values) { replace(runs, values, state.runs, state.properties); });
}

void Tweens::set_time_scale(Row row, std::int32_t scale, Placements& placements) {
    if (scale == (slots_[row] == no_slot ? unit_speed : target_of(row).runs.time_scale)) return;
    change(row, placements, [&](TweenRuns& runs, auto&) { detail::set_time_scale(runs, scale); });
}

void Tweens::advance_alone(Row row, Flicks from, Flicks to, Placements& placements, StepEvents& events) {
    if (slots_[row] == no_slot || target_of(row).runs.empty()) return;
    events.fired.clear();
    const TweenEvents sink{&events.fired, &tagged_};
    change(row, placements, [&](TweenRuns& runs, auto& values) { detail::advance(runs, values, to - from, &sink); });
    for (Event& event : events.fired) event.at += from;
    events.fired_rows.assign(events.fired.size(), row);
    events.merge_fired();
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
    const auto [entry, is_new] = batch_indices_.try_emplace({group.properties.to_ullong(), written.to_ullong()},
                                                            static_cast<std::uint32_t>(batches_.size()));
    if (is_new) batches_.emplace_back(group, written);
    return entry->second;
}

std::optional<std::uint32_t> Tweens::loop_batch_for(const TweenRun& run, const TrackGroup& group, PropertySet written,
                                                    const TweenBatch& general) {
    if (!LoopBatch::is_plain_loop(run.clock)) return std::nullopt;
    const std::tuple key{reinterpret_cast<std::uintptr_t>(&group), written.to_ullong(), run.clock.ping_pong};
    auto entry = loop_batch_indices_.find(key);
    if (entry == loop_batch_indices_.end()) {
        // A batch of its own is slower for a tween that few sprites run, or that alternates with others.
        if (!general.ends_with(group, pack_size)) return std::nullopt;
        std::optional<LoopBatch> created = LoopBatch::create(run, group, written);
        if (!created) return std::nullopt;
        const auto unused = std::ranges::find(loop_batches_, Lane{0}, &LoopBatch::size);
        const auto index = static_cast<std::uint32_t>(unused - loop_batches_.begin());
        if (unused == loop_batches_.end()) {
            loop_batches_.push_back(*std::move(created));
        } else {
            std::erase_if(loop_batch_indices_, [&](const auto& other) { return other.second == index; });
            *unused = *std::move(created);
        }
        entry = loop_batch_indices_.emplace(key, index).first;
    }
    return loop_batches_[entry->second].accepts(run) ? std::optional{entry->second} : std::nullopt;
}

Tweens::LaneRef Tweens::add_lane(Row row, const TweenRun& run, const TrackGroup& group, PropertySet written,
                                 PropertyColumns& columns) {
    const std::uint32_t general = batch_for(group, written);
    if (const std::optional<std::uint32_t> loop = loop_batch_for(run, group, written, batches_[general])) {
        return {true, *loop, loop_batches_[*loop].add(row, run, columns)};
    }
    return {false, general, batches_[general].add(row, run, group, now_, columns)};
}

void Tweens::remove_lanes(Target& target) {
    for (; !target.lanes.empty(); target.lanes.pop_back()) {
        const LaneRef ref = target.lanes.back();
        with_batch(ref, [&](auto& batch) {
            const LaneRef last{ref.in_loop_batch, ref.batch, batch.size() - 1};
            *std::ranges::find(target_of(batch.row(last.lane)).lanes, last) = ref;
            batch.remove(ref.lane);
        });
    }
}

void Tweens::add_lanes(Row row, PropertyColumns& columns) {
    Target& target = target_of(row);
    const auto add = [&](const TweenRun& run, const TrackGroup& group, PropertySet written) {
        target.lanes.push_back(add_lane(row, run, group, written, columns));
    };
    target.runs.for_each_owner([&](const TweenRun& run, PropertySet owned) {
        for (const TrackGroup& group : TweenData::of(run.tween).groups) {
            if (const PropertySet written = group.properties & owned; written.any()) add(run, group, written);
        }
    });
    if (target.runs.any_overridden() && target.runs.time_to_end != never) {
        add(timer_run(target.runs.time_to_end), timer_group(), {});
    }
}

PropertySet Tweens::remove_scalar(Target& target) {
    if (target.scalar == no_slot) return {};
    Scalar& scalar = scalars_[target.scalar - 1];
    const PropertySet written = scalar.written;
    scalar = scalars_.back();
    target_of(scalar.row).scalar = target.scalar;
    target.scalar = no_slot;
    scalars_.pop_back();
    return written;
}

void Tweens::store_extras(Row row, const TweenValues& values, PropertySet written, Placements& placements) {
    write_extras(placements, row, values, written);
    moved_ = moved_ || (written & position_extras).any();
}

void Tweens::store(Row row, const TweenValues& values, Placements& placements) {
    placements.set_properties(row, values.shown());
    if (slots_[row] == no_slot) return;
    Target& target = target_of(row);
    target.synced_at = now_;
    remove_lanes(target);
    PropertySet written;
    target.runs.for_each_owner([&](const TweenRun&, PropertySet owned) { written |= owned; });
    store_extras(row, values, remove_scalar(target) | written, placements);

    if ((written & all_extras).none()) {
        add_lanes(row, placements.properties);
    } else {
        scalars_.push_back({row, written, values});
        target.scalar = static_cast<Slot>(scalars_.size());
        for_each_in(shown_by(written), [&](Property property) { placements.properties.extend(property, row); });
    }
    placements.expect_changes(row, shown_by(written));
}

void Tweens::advance_scalars(std::int64_t wall, Placements& placements) {
    for (Scalar& scalar : scalars_) {
        Target& target = target_of(scalar.row);
        if (wall >= target.runs.time_to_end) {
            ended_.push_back(scalar.row);
            continue;
        }
        detail::advance(target.runs, scalar.values, Flicks{wall}, nullptr);
        target.synced_at = now_;
        for_each_in(shown_by(scalar.written), [&](Property property) {
            placements.properties.data(property)[scalar.row] = scalar.values.shown(property);
        });
        store_extras(scalar.row, scalar.values, scalar.written, placements);
    }
}

void Tweens::remove(Row row) {
    if (slots_[row] == no_slot) return;
    remove_lanes(target_of(row));
    remove_scalar(target_of(row));
    target_of(row) = {};
    free_slots_.push_back(slots_[row]);
    slots_.set(row, no_slot);
}

void Tweens::keep(std::span<const Row> kept) {
    slots_.keep(kept);
    for (Row row = 0; row < kept.size(); ++row) {
        if (slots_[row] == no_slot) continue;
        if (const Slot scalar = target_of(row).scalar; scalar != no_slot) scalars_[scalar - 1].row = row;
        for (const LaneRef ref : target_of(row).lanes) {
            with_batch(ref, [&](auto& batch) { batch.set_row(ref.lane, row); });
        }
    }
}

void Tweens::advance(Flicks dt, Placements& placements, StepEvents& events) {
    // The time since a lane's or a target's `synced_at` must not overflow.
    const std::int64_t wall = std::clamp<std::int64_t>(dt.count(), 0, never - max_segment_length + 1);
    const std::int64_t before = std::exchange(now_, clock_after(now_, wall));
    if (wall >= max_segment_length) catch_up_all(before);
    ended_.clear();
    tagged_.clear();
    advance_scalars(wall, placements);
    for (TweenBatch& batch : batches_) batch.advance(now_, wall, placements.properties, ended_);
    for (LoopBatch& batch : loop_batches_) batch.advance(wall, placements.properties);

    sort_range(ended_);
    ended_.erase(std::unique(ended_.begin(), ended_.end()), ended_.end());
    events.fired.clear();
    events.fired_rows.clear();
    const TweenEvents sink{&events.fired, &tagged_};
    for (const Row row : ended_) {
        Target& target = target_of(row);
        TweenValues values = stored_values(row, placements);
        catch_up(target.runs, target.synced_at, before);
        detail::advance(target.runs, values, Flicks{wall}, &sink);
        events.fired_rows.resize(events.fired.size(), row);
        store(row, values, placements);
    }
    events.merge_fired();
    if (wall >= max_segment_length) catch_up_all(now_);
}

}  // namespace kineo::detail

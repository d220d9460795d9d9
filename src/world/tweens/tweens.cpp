#include "world/tweens/tweens.hpp"

#include "model/longest_time.hpp"
#include "play/position.hpp"
#include "play/state.hpp"

namespace kineo::detail {
namespace {

/// Of a run that writes nothing and serves as a timer.
const Strand& timer_strand() {
    static const Strand strand{.keys = {Strand::Key{}}, .duration = longest_time};
    return strand;
}

/// It ends after `wall`, or sooner if that is very long.
TweenRun timer_run(std::int64_t wall) {
    return {
        .clock = {.time = std::max<std::int64_t>(longest_time.count() - wall, 0), .speed = unit_speed, .passes = 1}};
}

}  // namespace

void Tweens::catch_up(TweenRuns& runs, std::int64_t from, std::int64_t to) { tick(runs, clock_gap(from, to).count()); }

void Tweens::bring_up_to(std::int64_t time) {
    for (Target& target : targets_) catch_up(target.runs, std::exchange(target.as_of, time), time);
}

void Tweens::read(Row row, const Placements& placements, TweenRuns& runs, Properties& properties) const {
    properties = placements.properties[row];
    if (slots_[row] == no_slot) return;
    const Target& target = targets_[slots_[row] - 1];
    runs = target.runs;
    catch_up(runs, target.as_of, now_);
    show(runs, properties);
}

void Tweens::adopt(Row row, Target target) {
    if (free_slots_.empty()) {
        targets_.emplace_back();
        free_slots_.push_back(static_cast<Slot>(targets_.size()));
    }
    slots_.set(row, free_slots_.back());
    free_slots_.pop_back();
    target_of(row) = std::move(target);
}

std::uint32_t Tweens::batch_for(const Strand& strand, PropertySet written) {
    const auto [entry, is_new] = batch_positions_.try_emplace({strand.properties.to_ullong(), written.to_ullong()},
                                                              static_cast<std::uint32_t>(batches_.size()));
    if (is_new) batches_.emplace_back(strand, written);
    return entry->second;
}

void Tweens::vacate(Target& target) {
    for (; !target.seats.empty(); target.seats.pop_back()) {
        const Seat seat = target.seats.back();
        TweenBatch& batch = batches_[seat.batch];
        const Seat last{seat.batch, batch.size() - 1};
        *std::ranges::find(target_of(batch.row(last.lane)).seats, last) = seat;
        batch.remove(seat.lane);
    }
}

void Tweens::deal(Row row, const Properties& properties, Placements& placements) {
    placements.set_properties(row, properties);
    if (slots_[row] == no_slot) return;
    Target& target = target_of(row);
    target.as_of = now_;
    vacate(target);

    const auto add_lane = [&](const TweenRun& run, const Strand& strand, PropertySet written) {
        const std::uint32_t batch = batch_for(strand, written);
        target.seats.push_back({batch, batches_[batch].add(row, run, strand, now_, placements.properties)});
    };
    PropertySet taken;
    target.runs.for_each_shown([&](const TweenRun& run, PropertySet shown) {
        for (const Strand& strand : TweenData::of(run.tween).strands) {
            if (const PropertySet written = strand.properties & shown; written.any()) add_lane(run, strand, written);
        }
        taken |= shown;
    });
    if (target.runs.any_hidden() && target.runs.time_to_end != never) {
        add_lane(timer_run(target.runs.time_to_end), timer_strand(), {});
    }
    placements.expect_changes(row, taken);
}

void Tweens::remove(Row row) {
    if (slots_[row] == no_slot) return;
    vacate(target_of(row));
    target_of(row) = {};
    free_slots_.push_back(slots_[row]);
    slots_.set(row, no_slot);
}

void Tweens::keep(std::span<const Row> kept) {
    slots_.keep(kept);
    for (Row row = 0; row < kept.size(); ++row) {
        if (slots_[row] == no_slot) continue;
        for (const Seat seat : target_of(row).seats) batches_[seat.batch].set_row(seat.lane, row);
    }
}

void Tweens::advance(Flicks dt, Placements& placements, StepEvents& events) {
    // Neither the gap since a lane was planned nor that since a sprite changed may overflow.
    const std::int64_t wall = std::clamp<std::int64_t>(dt.count(), 0, never - horizon);
    const std::int64_t before = std::exchange(now_, clock_after(now_, wall));
    if (wall > horizon) bring_up_to(before);
    ended_.clear();
    for (TweenBatch& batch : batches_) batch.advance(now_, wall, placements.properties, ended_);

    std::ranges::sort(ended_);
    ended_.erase(std::unique(ended_.begin(), ended_.end()), ended_.end());
    events.fired.clear();
    events.fired_rows.clear();
    for (const Row row : ended_) {
        Target& target = target_of(row);
        Properties properties = placements.properties[row];
        catch_up(target.runs, target.as_of, before);
        detail::advance(target.runs, properties, Flicks{wall}, &events.fired);
        events.fired_rows.resize(events.fired.size(), row);
        deal(row, properties, placements);
    }
    events.merge_fired();
    if (wall > horizon) bring_up_to(now_);
}

}  // namespace kineo::detail

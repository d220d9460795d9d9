#include "world/clocks/clocks.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "play/countdown.hpp"
#include "play/playback.hpp"
#include "world/clocks/tick_kernel.hpp"

namespace kineo::detail {
namespace {

/// One sprite's part of `Cursors`. With no rate it waits for ever, or if it is due, for the next step.
struct Cursor {
    const Stop* stop = nullptr;
    std::int64_t countdown = 0;
    std::uint32_t rate = 0;
};

Route route_of(const PlayerState& state, const Timeline& line, bool backward) {
    if (has(state, Flag::ping_pong | Flag::report_frames)) return Route::by_the_rules;
    if (line.wraps_left() == never && !has(state, Flag::report_cycles)) {
        return backward ? Route::looping_backward : Route::looping;
    }
    return backward ? Route::by_the_rules : Route::to_the_end;
}

/// What the sprite shows, and how long until that has to be looked at again.
Cursor plan(const PreparedAsset& prepared, const PlayerState& state) {
    if (current_clip(state) == ClipId::none) return {&prepared.blank()};

    const AssetData& asset = AssetData::of(prepared.asset());
    const Timeline line{asset, state};
    const bool has_frames = !line.frames().empty();
    const bool at_start = has_frames && state.time < line.frames().front().duration.count();
    const std::uint32_t frame = asset.clips[state.clip].frames.first + (at_start ? 0 : line.frame_of(state));
    const Stop* shown = has_frames ? &prepared.stop(Route::by_the_rules, frame) : &prepared.blank();
    if (!running(state)) return {shown};

    const auto rate = static_cast<std::uint32_t>(rate_of(state));
    const Route route = route_of(state, line, runs_backward(state));
    if (has(state, Flag::unstarted | Flag::clip_changed)) {
        const bool enters = has(state, Flag::unstarted) && has(state, Flag::clip_changed) && at_start &&
                            state.time == 0 && state.remainder == 0 && rate > 0 && route <= Route::to_the_end;
        return enters ? Cursor{&prepared.entrance(route, current_clip(state)), due, rate} : Cursor{shown, due};
    }
    if (line.cycle_length() == 0) return {shown, line.on_last_pass() ? due : 0};
    if (rate == 0) return {shown};

    const std::int64_t countdown = countdown_of(state, line);
    const bool hops = countdown != due && asset.frames[frame].duration <= longest_countdown;
    return {hops ? &prepared.stop(route, frame) : shown, countdown, rate};
}

}  // namespace

PlayerState Clocks::state(Row row) const { return state_at(row, now_); }

PlayerState Clocks::state_at(Row row, std::int64_t clock) const {
    PlayerState state = states_[row];
    // Even a step of 0 would use up the events that a new clip has yet to fire.
    if (state.clock != clock && holds_[row] == Hold::none) {
        detail::advance(asset(row).asset(), state, clock_gap(state.clock, clock));
    }
    state.clock = clock;
    return state;
}

void Clocks::set(Row row, const PreparedAsset& asset, const PlayerState& state) {
    Cursor cursor = plan(asset, state);
    if (holds_[row] != Hold::none) cursor = {cursor.stop};
    states_.set(row, state, now_);
    stops_[row] = cursor.stop;
    countdowns_[row] = cursor.countdown;
    rates_[row] = cursor.rate;
}

void Clocks::prefetch(Row row) const {
    states_.prefetch(row);
    hwy::Prefetch(&countdowns_[row]);
    hwy::Prefetch(&rates_[row]);
    hwy::Prefetch(&stops_[row]);
}

bool Clocks::paused(Row row) const { return has(states_[row], Flag::paused); }

void Clocks::hold(Row row, bool parent_paused, bool shares_clock) {
    const PlayerState current = state(row);
    const Hold unless_paused = shares_clock ? Hold::sharing : Hold::none;
    holds_.set(row, parent_paused ? Hold::paused : unless_paused);
    set(row, asset(row), current);
}

void Clocks::add(const PreparedAsset& asset, const PlayerState& state) {
    states_.add();
    countdowns_.emplace_back();
    rates_.emplace_back();
    stops_.emplace_back();
    set(static_cast<Row>(stops_.size() - 1), asset, state);
}

void Clocks::remove(Row row) {
    countdowns_[row] = 0;
    rates_[row] = 0;
}

void Clocks::keep(std::span<const Row> kept) {
    states_.keep(kept);
    keep_rows(countdowns_, kept);
    keep_rows(rates_, kept);
    keep_rows(stops_, kept);
    holds_.keep(kept);
}

void Clocks::reserve(std::size_t rows) {
    states_.reserve(rows);
    countdowns_.reserve(rows);
    rates_.reserve(rows);
    stops_.reserve(rows);
}

void Clocks::advance(Flicks dt, StepEvents& events) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    now_ = clock_after(now_, wall);

    // A step of 0 would not show in a state's clock, so a new clip's events must be taken from the state itself.
    if (wall == 0 || wall > std::numeric_limits<std::uint32_t>::max()) {
        for (Row row = 0; row < stops_.size(); ++row) {
            if (countdowns_[row] < 0 || (wall > 0 && rates_[row] > 0)) follow_rules(row, wall, events);
        }
        return;
    }
    std::array<std::uint16_t, tick_block> still_due;
    for (std::size_t first = 0; first < stops_.size(); first += tick_block) {
        const Cursors block{&countdowns_[first], &rates_[first], &stops_[first],
                            std::min(tick_block, stops_.size() - first)};
        const std::size_t count = count_down(block, static_cast<std::uint32_t>(wall), still_due.data());
        for (std::size_t i = 0; i < count; ++i) {
            const auto row = static_cast<Row>(first + still_due[i]);
            if (!follow_route(row, wall, events)) follow_rules(row, wall, events);
        }
    }
}

bool Clocks::follow_route(Row row, std::int64_t wall, StepEvents& events) {
    // Beyond 16, the rules are quicker. Beyond 2 there may be a middle pass, and only the rules drop those.
    const int most_hops = events.room() > 0 ? 16 : 2;
    const std::size_t earlier_events = events.list.size();
    const std::int64_t rate = rates_[row];
    const Stop* stop = stops_[row];
    std::int64_t left = countdowns_[row];
    for (int hops = 0; left < 0 && hops < most_hops; ++hops) {
        if (const Crossing* crossing = stop->crossing) {
            const Flicks at{(left + wall * rate + rate) / rate};
            for (const Event& event : crossing->events) {
                SpriteEvent& fired = events.list.emplace_back();
                static_cast<Event&>(fired) = event;
                fired.at = at;
                fired.sprite.index = row;
            }
            left += crossing->length;
            stop = crossing->to;
        } else if (stop->next_length > 0) {
            left += stop->next_length;
            stop = stop->next;
        } else {
            break;
        }
    }
    if (left < 0) {
        events.list.resize(earlier_events);
        return false;
    }
    countdowns_[row] = left;
    stops_[row] = stop;
    return true;
}

void Clocks::follow_rules(Row row, std::int64_t wall, StepEvents& events) {
    PlayerState state = state_at(row, clock_after(now_, -wall));
    events.fired.clear();
    if (detail::advance(asset(row).asset(), state, Flicks{wall}, {&events.fired, events.room()})) events.dropped = true;
    for (const Event& event : events.fired) events.list.push_back({event, SpriteId{row}});
    set(row, asset(row), state);
}

}  // namespace kineo::detail

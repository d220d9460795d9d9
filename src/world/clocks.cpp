#include "world/clocks.hpp"

#include <algorithm>
#include <array>

#include "play/rules.hpp"
#include "play/timeline.hpp"

namespace kineo::detail {
namespace {

struct Plan {
    Cursor cursor;
    std::int64_t wait = never;
};

Route route_of(const PlayerState& state, const Timeline& line, bool backward) {
    if (has(state, Flag::ping_pong | Flag::report_frames)) return Route::by_the_rules;
    if (line.wraps_left() == never && !has(state, Flag::report_cycles)) {
        return backward ? Route::looping_backward : Route::looping;
    }
    return backward ? Route::by_the_rules : Route::to_the_end;
}

Distance distance_to_next_frame(const PlayerState& state, const Timeline& line, bool backward) {
    const Position at{state.time, state.remainder};
    const std::int64_t slot = line.slot_at(state.time);
    if (!backward) return at.up_to(line.end(slot));
    return line.on_last_pass() && line.start(slot) == 0 ? at.down_to(0) : at.down_past(line.start(slot));
}

/// What the sprite shows, and how long until that has to be looked at again.
Plan plan(const PreparedAsset& prepared, const PlayerState& state) {
    Plan idle{{&prepared.blank()}};
    if (current_clip(state) == ClipId::none) return idle;

    const AssetData& asset = AssetData::of(prepared.asset());
    const Timeline line{asset, state};
    const std::uint32_t frame = asset.clips[state.clip].frames.first + line.frame_of(state);
    if (!line.frames().empty()) idle.cursor.stop = &prepared.stop(Route::by_the_rules, frame);
    if (!running(state)) return idle;
    if (has(state, Flag::fresh | Flag::changed)) return {idle.cursor, 0};
    if (line.lap() == 0) return {idle.cursor, line.on_last_pass() ? 0 : never};

    const std::int32_t rate = rate_of(state);
    if (rate == 0) return idle;
    const Distance distance = distance_to_next_frame(state, line, runs_backward(state));
    const std::int64_t wait = distance.wall_time(rate);
    const Flicks duration = asset.frames[frame].duration;
    Cursor cursor{&prepared.stop(route_of(state, line, runs_backward(state)), frame), rate};
    if (wait == 0 || wait > horizon || duration > longest_hop || !cursor.set_pace(duration)) return {idle.cursor, wait};
    const std::int64_t overshoot = wait * rate - distance.flicks * unit_speed - distance.millionths;
    cursor.slack = static_cast<std::int32_t>(rate - 1 - overshoot);
    return {cursor, wait};
}

}  // namespace

PlayerState Clocks::state(Row row) const { return state_at(row, now_); }

PlayerState Clocks::state_at(Row row, std::int64_t clock) const {
    PlayerState state = states_[row];
    // Even a step of 0 would use up the events that a new clip has yet to fire.
    if (state.clock != clock && holds_[row] == Hold::none) {
        detail::advance(asset(row).asset(), state, clock_gap(state.clock, clock), nullptr);
    }
    state.clock = clock;
    return state;
}

void Clocks::set(Row row, const PreparedAsset& asset, const PlayerState& state) {
    const auto [cursor, wait] = plan(asset, state);
    states_[row] = state;
    states_[row].clock = now_;
    cursors_[row] = cursor;
    deadlines_[row] = wait == never || holds_[row] != Hold::none
                          ? no_deadline
                          : since_epoch_ + static_cast<Deadline>(std::min<std::int64_t>(wait, horizon));
}

bool Clocks::paused(Row row) const { return has(states_[row], Flag::paused); }

void Clocks::hold(Row row, bool parent_paused, bool shares_clock) {
    const PlayerState current = state(row);
    const Hold unless_paused = shares_clock ? Hold::sharing : Hold::none;
    holds_.set(row, parent_paused ? Hold::paused : unless_paused);
    set(row, asset(row), current);
}

void Clocks::add(const PreparedAsset& asset, const PlayerState& state) {
    states_.emplace_back();
    deadlines_.emplace_back();
    cursors_.emplace_back();
    set(static_cast<Row>(states_.size() - 1), asset, state);
}

void Clocks::keep(std::span<const Row> kept) {
    keep_rows(states_, kept);
    keep_rows(deadlines_, kept);
    keep_rows(cursors_, kept);
    holds_.keep(kept);
}

void Clocks::reserve(std::size_t rows) {
    states_.reserve(rows);
    deadlines_.reserve(rows);
    cursors_.reserve(rows);
}

void Clocks::advance(Flicks dt, std::vector<Event>& events, std::vector<Row>& rows) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    const std::int64_t before = std::exchange(now_, clock_after(now_, wall));
    const auto apply_rules = [&](Row row) {
        PlayerState state = state_at(row, before);
        detail::advance(asset(row).asset(), state, Flicks{wall}, &events);
        rows.resize(events.size(), row);
        set(row, asset(row), state);
    };

    if (wall > horizon) {
        since_epoch_ = 0;
        for (Row row = 0; row < deadlines_.size(); ++row) {
            if (deadlines_[row] != no_deadline) apply_rules(row);
        }
        return;
    }
    if (since_epoch_ + wall > horizon) move_epoch(deadlines_, std::exchange(since_epoch_, 0));
    since_epoch_ += static_cast<Deadline>(wall);

    std::array<Row, tick_block> left;
    for (std::size_t first = 0; first < deadlines_.size(); first += tick_block) {
        const auto block = std::span{deadlines_}.subspan(first, std::min(tick_block, deadlines_.size() - first));
        const std::size_t count = hop_due_sprites(block, &cursors_[first], since_epoch_, left.data());
        for (std::size_t i = 0; i < count; ++i) apply_rules(static_cast<Row>(first) + left[i]);
    }
}

}  // namespace kineo::detail

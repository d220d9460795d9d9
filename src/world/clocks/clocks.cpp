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
    const FrameNode* node = nullptr;
    std::int64_t countdown = 0;
    std::uint32_t rate = 0;
};

LoopMode loop_mode(const PlayerState& state, const Timeline& line, bool backward) {
    if (has(state, Flag::ping_pong | Flag::report_frames)) return LoopMode::unlinked;
    if (line.wraps_left() == never && !has(state, Flag::report_cycles)) {
        return backward ? LoopMode::looping_backward : LoopMode::looping;
    }
    return backward ? LoopMode::unlinked : LoopMode::once;
}

/// What the sprite shows, and how long until that has to be looked at again.
Cursor plan(const AssetData& asset, const PlayerState& state) {
    if (current_clip(state) == ClipId::none) return {&no_node};

    const FrameGraph& graph = FrameGraph::of(asset);
    const Timeline line{asset, state};
    const bool has_frames = !line.frames().empty();
    const bool at_start = has_frames && state.time < line.frames().front().duration.count();
    const std::uint32_t frame = asset.clips[state.clip].frames.first + (at_start ? 0 : line.frame_of(state));
    const FrameNode* shown = has_frames ? &graph.node(LoopMode::unlinked, frame) : &no_node;
    if (!running(state)) return {shown};

    const auto rate = static_cast<std::uint32_t>(rate_of(state));
    const LoopMode mode = loop_mode(state, line, runs_backward(state));
    if (has(state, Flag::unstarted | Flag::clip_changed)) {
        const bool enters = has(state, Flag::unstarted) && has(state, Flag::clip_changed) && at_start &&
                            state.time == 0 && state.remainder == 0 && rate > 0 && mode <= LoopMode::once;
        return enters ? Cursor{&graph.entry(mode, current_clip(state)), due, rate} : Cursor{shown, due};
    }
    if (line.cycle_length() == 0) return {shown, line.on_last_pass() ? due : 0};
    if (rate == 0) return {shown};

    const std::int64_t countdown = countdown_of(state, line);
    const bool is_linked = countdown != due && asset.frames[frame].duration <= longest_countdown;
    return {is_linked ? &graph.node(mode, frame) : shown, countdown, rate};
}

Color shown_color(const AssetData& asset, const PreparedFrame& frame, const PlayerState& state) {
    if (frame.clip == ClipId::none || !asset.clip_info[state.clip].changes_color) return state.color;
    const Frame& shown = asset.frames[asset.clips[state.clip].frames.first + frame.index];
    return asset.extras[shown.extras].color_change.applied_to(state.color);
}

}  // namespace

PlayerState Clocks::state(Row row) const { return state_at(row, now_); }

PlayerState Clocks::state_at(Row row, std::int64_t clock) const {
    PlayerState state = states_[row];
    // Even a step of 0 would use up the events that a new clip has yet to fire.
    if (state.clock != clock && holds_[row] == Hold::none) {
        detail::advance(asset(row), state, clock_gap(state.clock, clock));
    }
    state.clock = clock;
    return state;
}

void Clocks::set(Row row, const Asset& asset, const PlayerState& state) {
    assets_.set(row, asset);
    set(row, state);
}

void Clocks::set(Row row, const PlayerState& state) {
    const AssetData& data = AssetData::of(asset(row));
    Cursor cursor = plan(data, state);
    if (holds_[row] != Hold::none) cursor = {cursor.node};
    states_.set(row, state, now_);
    nodes_[row] = cursor.node;
    countdowns_[row] = cursor.countdown;
    rates_[row] = cursor.rate;
    shown_colors_.set(row, {shown_color(data, *cursor.node->frame, state)});
}

void Clocks::prefetch(Row row) const {
    assets_.prefetch(row);
    states_.prefetch(row);
    hwy::Prefetch(&countdowns_[row]);
    hwy::Prefetch(&rates_[row]);
    hwy::Prefetch(&nodes_[row]);
}

bool Clocks::paused(Row row) const { return has(states_[row], Flag::paused); }

void Clocks::hold(Row row, bool parent_paused, bool shares_clock) {
    const Hold unless_paused = shares_clock ? Hold::sharing : Hold::none;
    const Hold wanted = parent_paused ? Hold::paused : unless_paused;
    if (wanted == holds_[row]) return;
    const PlayerState current = state(row);
    holds_.set(row, wanted);
    set(row, current);
}

void Clocks::add(const Asset& asset, const PlayerState& state) {
    assets_.add(asset);
    states_.add();
    countdowns_.emplace_back();
    rates_.emplace_back();
    nodes_.emplace_back();
    set(static_cast<Row>(nodes_.size() - 1), state);
}

void Clocks::remove(Row row) {
    countdowns_[row] = 0;
    rates_[row] = 0;
    nodes_[row] = &no_node;
    assets_.remove(row);
}

void Clocks::keep(std::span<const Row> kept) {
    assets_.keep(kept);
    states_.keep(kept);
    shown_colors_.keep(kept);
    keep_rows(countdowns_, kept);
    keep_rows(rates_, kept);
    keep_rows(nodes_, kept);
    holds_.keep(kept);
}

void Clocks::reserve(std::size_t rows) {
    assets_.reserve(rows);
    states_.reserve(rows);
    countdowns_.reserve(rows);
    rates_.reserve(rows);
    nodes_.reserve(rows);
}

void Clocks::advance(Flicks dt, StepEvents& events) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    now_ = clock_after(now_, wall);
    assets_.drop_unused();
    changed_.clear();

    // A step of 0 would not show in a state's clock, so a new clip's events must be taken from the state itself.
    if (wall == 0 || wall > std::numeric_limits<std::uint32_t>::max()) {
        for (Row row = 0; row < nodes_.size(); ++row) {
            if (countdowns_[row] < 0 || (wall > 0 && rates_[row] > 0)) follow_rules(row, wall, events);
        }
        return;
    }
    std::array<std::uint16_t, tick_block> still_due;
    for (std::size_t first = 0; first < nodes_.size(); first += tick_block) {
        const Cursors block{&countdowns_[first], &rates_[first], &nodes_[first],
                            std::min(tick_block, nodes_.size() - first)};
        const std::size_t count = count_down(block, static_cast<std::uint32_t>(wall), still_due.data());
        for (std::size_t i = 0; i < count; ++i) {
            const auto row = static_cast<Row>(first + still_due[i]);
            if (!follow_graph(row, wall, events)) follow_rules(row, wall, events);
        }
    }
}

bool Clocks::follow_graph(Row row, std::int64_t wall, StepEvents& events) {
    // Beyond 16, the rules are quicker. Beyond 2 there may be a middle pass, and only the rules drop those.
    const int most_frames = events.room() > 0 ? 16 : 2;
    const std::size_t earlier_events = events.list.size();
    const std::int64_t rate = rates_[row];
    const FrameNode* node = &as_node(nodes_[row]);
    std::int64_t left = countdowns_[row];
    for (int frames = 0; left < 0 && frames < most_frames; ++frames) {
        if (const EventEdge* edge = node->event_edge) {
            const Flicks at{(left + wall * rate + rate) / rate};
            for (const Event& event : edge->events) {
                SpriteEvent& fired = events.list.emplace_back();
                static_cast<Event&>(fired) = event;
                fired.at = at;
                fired.sprite.index = row;
            }
            left += edge->length;
            node = edge->to;
        } else if (node->next_length > 0) {
            left += node->next_length;
            node = node->next;
        } else {
            break;
        }
    }
    if (left < 0) {
        events.list.resize(earlier_events);
        return false;
    }
    countdowns_[row] = left;
    nodes_[row] = node;
    return true;
}

void Clocks::follow_rules(Row row, std::int64_t wall, StepEvents& events) {
    PlayerState state = state_at(row, clock_after(now_, -wall));
    events.fired.clear();
    if (detail::advance(asset(row), state, Flicks{wall}, {&events.fired, events.room()})) events.dropped = true;
    for (const Event& event : events.fired) events.list.push_back({event, SpriteId{row}});
    set(row, state);
    changed_.push_back(row);
}

}  // namespace kineo::detail

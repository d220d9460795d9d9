#include "world/clocks/clocks.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "play/countdown.hpp"
#include "play/playback.hpp"
#include "play/start_clip.hpp"
#include "world/clocks/tick_kernel.hpp"

namespace kineo::detail {
namespace {

/// One sprite's part of `FrameTimers`.
struct FrameTimer {
    const FrameNode* node = nullptr;
    std::int64_t countdown = 0;
    std::uint32_t rate = 0;
};

/// The frame graph's entry for a clip that is about to play forwards from its start. Null for any other state.
HWY_INLINE const FrameNode* entry_node(const AssetData& asset, const PlayerState& state) {
    constexpr Flag excluded = Flag::backward | Flag::ping_pong | Flag::report_frames | Flag::report_cycles;
    if (!has(state, Flag::unstarted) || has(state, excluded) || !running(state)) return nullptr;
    if (state.time != 0 || state.remainder != 0 || state.speed <= 0 || state.clip_speed <= 0) return nullptr;
    const LoopMode mode = state.passes == 0 && queued_clip(state) == ClipId::none ? LoopMode::looping : LoopMode::once;
    const FrameNode& entry = FrameGraph::of(asset).entry(mode, current_clip(state), has(state, Flag::clip_changed));
    return entry.frame != nullptr ? &entry : nullptr;
}

FrameTimer timer_of(const AssetData& asset, PlayerState state) {
    const auto [frame, mode, time_left, rate] = countdown_of(asset, state);
    return {frame ? &FrameGraph::of(asset).node(mode, *frame) : &no_node, time_left, rate};
}

bool changes_color(const AssetData& asset, const PlayerState& state) {
    return current_clip(state) != ClipId::none && asset.clip_info[state.clip].changes_color;
}

HWY_INLINE Color shown_color(const AssetData& asset, const PreparedFrame& frame, const PlayerState& state) {
    if (!changes_color(asset, state) || frame.clip == ClipId::none) return state.color;
    const Frame& shown = asset.frames[asset.clips[state.clip].frames.first + frame.index];
    return asset.extras[shown.extras].color_change.applied_to(state.color);
}

}  // namespace

PlayerState Clocks::state(Row row) const { return state_at(row, now_); }

PlayerState Clocks::state_at(Row row, std::int64_t clock) const {
    PlayerState state = states_[row];
    // Even a step of 0 would use up the events that a new clip has yet to fire.
    if (state.clock != clock) advance_scaled(row, state, clock_gap(state.clock, clock));
    state.clock = clock;
    return state;
}

bool Clocks::advance_scaled(Row row, PlayerState& state, Flicks wall, EventSink sink) const {
    const std::int32_t scale = time_scale(row);
    if (scale == unit_speed) return detail::advance(asset(row), state, wall, sink);
    if (scale == 0) return false;
    const std::int32_t speed = std::exchange(state.speed, scaled_speed(state.speed, scale));
    const bool dropped = detail::advance(asset(row), state, wall, sink);
    state.speed = speed;
    return dropped;
}

void Clocks::set(Row row, const Asset& asset, const PlayerState& state) {
    assets_.set(row, asset);
    set(row, state);
}

HWY_INLINE void Clocks::store(Row row, const AssetData& asset, const PlayerState& state) {
    const FrameNode* entry = entry_node(asset, state);
    FrameTimer timer = entry != nullptr ? FrameTimer{entry, expired, static_cast<std::uint32_t>(rate_of(state))}
                                        : timer_of(asset, state);
    if (const std::int32_t scale = time_scale(row); scale == 0) {
        timer = {timer.node};
    } else if (scale != unit_speed && timer.rate > 0) {
        timer.rate = static_cast<std::uint32_t>(rate_of(with_time_scale(state, scale)));
    }
    states_.set(row, state, now_);
    nodes_[row] = timer.node;
    countdowns_[row] = timer.countdown;
    rates_[row] = timer.rate;
    active_blocks_[row / tick_block_size] = 1;
    shown_colors_.set(row, {shown_color(asset, *timer.node->frame, state)});
}

void Clocks::set(Row row, const PlayerState& state) { store(row, AssetData::of(asset(row)), state); }

bool Clocks::try_switch_clip(Row row, ClipId clip) {
    const AssetData& data = AssetData::of(asset(row));
    // The new state does not depend on how far the last clip had got, so the stored one need not be advanced.
    PlayerState state = states_[row];
    if (index(clip) >= data.clips.size() || clip == current_clip(state)) return false;
    if (has(state, Flag::paused) || data.skeleton || changes_color(data, state)) return false;
    start(data, state, clip);
    store(row, data, state);
    return true;
}

void Clocks::prefetch(Row row) const {
    states_.prefetch(row);
    prefetch_timer(row);
}

void Clocks::prefetch_timer(Row row) const {
    assets_.prefetch(row);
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

void Clocks::set_time_scale(Row row, std::int32_t scale) {
    const PlayerState current = state(row);
    time_scales_.set(row, {scale});
    set(row, current);
}

void Clocks::add(const Asset& asset, const PlayerState& state) {
    assets_.add(asset);
    states_.add();
    countdowns_.emplace_back();
    rates_.emplace_back();
    nodes_.emplace_back();
    if (nodes_.size() > active_blocks_.size() * tick_block_size) active_blocks_.emplace_back();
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
    time_scales_.keep(kept);
    std::ranges::fill(active_blocks_, 1);
}

void Clocks::reserve(std::size_t rows) {
    assets_.reserve(rows);
    states_.reserve(rows);
    countdowns_.reserve(rows);
    rates_.reserve(rows);
    nodes_.reserve(rows);
    active_blocks_.reserve(rows / tick_block_size + 1);
}

void Clocks::advance(Flicks dt, StepEvents& events) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    now_ = clock_after(now_, wall);
    assets_.drop_unused();
    changed_.clear();

    // A step of 0 would not show in a state's clock, so a new clip's events must be taken from the state itself.
    if (wall == 0 || wall > std::numeric_limits<std::uint32_t>::max()) {
        for (Row row = 0; row < nodes_.size(); ++row) {
            if (countdowns_[row] < 0 || (wall > 0 && rates_[row] > 0)) advance_state(row, wall, events);
        }
        return;
    }
    std::array<std::uint16_t, tick_block_size> still_expired;
    for (std::size_t first = 0; first < nodes_.size(); first += tick_block_size) {
        std::uint8_t& active = active_blocks_[first / tick_block_size];
        if (active == 0) continue;
        const std::size_t size = std::min(tick_block_size, nodes_.size() - first);
        const FrameTimers block{&countdowns_[first], &rates_[first], &nodes_[first], size,
                                nodes_.size() - first - size};
        const std::size_t count = count_down(block, static_cast<std::uint32_t>(wall), still_expired.data());
        active =
            std::any_of(block.rates, block.rates + block.count, [](std::uint32_t rate) { return rate > 0; }) ? 1 : 0;
        const std::span<const std::uint16_t> offsets = std::span{still_expired}.first(count);
        for (const std::uint16_t offset : offsets) {
            // These will need their states, which are seldom cached.
            if (as_node(block.nodes[offset]).event_edge == nullptr) prefetch(static_cast<Row>(first + offset));
        }
        for (const std::uint16_t offset : offsets) {
            const auto row = static_cast<Row>(first + offset);
            if (!follow_links(row, wall, events)) advance_state(row, wall, events);
        }
    }
}

void Clocks::advance_alone(Row row, Flicks from, Flicks to, StepEvents& events) {
    PlayerState current = state(row);
    events.fired.clear();
    if (advance_scaled(row, current, to - from, {&events.fired, events.room()})) events.dropped = true;
    set(row, current);
    for (Event& event : events.fired) event.at += from;
    events.fired_rows.assign(events.fired.size(), row);
    events.merge_fired();
}

HWY_INLINE bool Clocks::follow_links(Row row, std::int64_t wall, StepEvents& events) {
    // Beyond 16, `advance` is quicker. Beyond 2 there may be a middle pass, whose events only `advance` can drop.
    const int most_frames = events.room() > 0 ? 16 : 2;
    const std::size_t earlier_events = events.list.size();
    const std::int64_t rate = rates_[row];
    const FrameNode* node = &as_node(nodes_[row]);
    std::int64_t left = countdowns_[row];
    for (int frames = 0; left < 0 && frames < most_frames; ++frames) {
        if (const EventEdge* edge = node->event_edge) {
            const Flicks at{(left + wall * rate + rate) / rate};
            for (const SpriteEvent& event : edge->events) {
                SpriteEvent& fired = events.list.emplace_back(event);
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

void Clocks::advance_state(Row row, std::int64_t wall, StepEvents& events) {
    PlayerState state = state_at(row, clock_after(now_, -wall));
    events.fired.clear();
    if (advance_scaled(row, state, Flicks{wall}, {&events.fired, events.room()})) events.dropped = true;
    for (const Event& event : events.fired) events.list.push_back({event, SpriteId{row}});
    set(row, state);
    changed_.push_back(row);
}

}  // namespace kineo::detail

#pragma once

#include "play/timeline.hpp"

// A Player and a World both leave a state alone for as long as only its frame changes, and count down to each change.
// A countdown is the clip time that a frame has left, in millionths of a flick, less one: negative once it is over.
namespace kineo::detail {

/// Longer frames go through `advance`, so that a countdown fits in 64 bits.
inline constexpr Flicks longest_countdown = std::chrono::hours{1};
inline constexpr std::int64_t expired = -1;

/// The state must be running, on a timeline of some length. For a very long frame, the result is capped.
[[nodiscard]] inline std::int64_t countdown_of(const PlayerState& state, const Timeline& timeline) {
    const Position at{state.time, state.remainder};
    const std::int64_t slot = timeline.slot_at(state.time);
    const bool ends_at_zero = timeline.on_last_pass() && timeline.start(slot) == 0;
    const Distance backward = ends_at_zero ? at.down_to(0) : at.down_past(timeline.start(slot));
    const Distance distance = runs_backward(state) ? backward : at.up_to(timeline.end(slot));
    if (distance.flicks > longest_countdown.count()) return longest_countdown.count() * unit_speed;
    return std::max(distance.flicks * unit_speed + distance.millionths - 1, expired);
}

}  // namespace kineo::detail

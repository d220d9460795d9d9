#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cstdint>

#include "tween/tween_clock.hpp"
#include "world/tweens/key_intervals.hpp"

// Cuts a run into segments, which the vector code can evaluate. A segment depends on the run's clock alone and not on
// when it was asked for, so the resulting floats are the same however time is cut into steps.
namespace kineo::detail {

/// 1.5 s, so that times within a segment fit in 32 bits. A longer `KeyInterval` is several segments.
inline constexpr std::int64_t max_segment_length = std::int64_t{1} << 30;

/// An interval of wall time in which each track's value is from + distance × ease(progress + rate × elapsed).
struct Segment {
    std::size_t interval = 0;   ///< In the group's `KeyIntervals`.
    bool vectorisable = false;  ///< If not, the rest is unset, and the run must be sampled at every step.
    std::int64_t elapsed = 0;   ///< Since it began.
    std::int64_t left = 0;
    float progress = 0;  ///< Between the keys, when it began.
    float rate = 0;      ///< Progress for each flick.
};

[[nodiscard]] HWY_INLINE Segment segment_at(const KeyIntervals& intervals, const TweenClock& clock) {
    const Flicks duration = intervals.group().duration;
    Segment segment{intervals.find(tween_time(clock, duration))};
    const KeyInterval& interval = intervals[segment.interval];
    if (!interval.vectorisable || clock.time < 0 || clock.time == pass_length(clock, duration)) return segment;

    const std::int64_t round_trip = 2 * duration.count();
    const bool returning = clock.time >= duration.count();
    const Position at{clock.time, clock.remainder};
    const std::int64_t since =
        at.down_to(returning ? round_trip - interval.last : interval.first).wall_time(clock.speed);
    const std::int64_t until = at.up_to(returning ? round_trip - interval.first : interval.last).wall_time(clock.speed);
    segment.vectorisable = true;
    segment.elapsed = since == never ? 0 : since % max_segment_length;
    segment.left = std::min(until, max_segment_length - segment.elapsed);
    // With no time left, a returning ping-pong is exactly on the interval's first key.
    if (segment.left == 0) return segment;

    const std::int64_t began = at.time + floor_div(at.remainder - segment.elapsed * clock.speed, unit_speed);
    const std::int64_t offset = (returning ? round_trip - began : began) - interval.first;
    segment.progress = static_cast<float>(static_cast<double>(offset) * interval.progress_per_flick);
    segment.rate =
        static_cast<float>((returning ? -clock.speed : clock.speed) * (1.0 / unit_speed) * interval.progress_per_flick);
    return segment;
}

}  // namespace kineo::detail

#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "model/polynomial.hpp"
#include "tween/tween_clock.hpp"
#include "tween/tween_data.hpp"

// Cuts a run into segments, which the vector code can evaluate. A segment depends on the run's clock alone and not on
// when it was asked for, so the resulting floats are the same however time is cut into steps.
namespace kineo::detail {

/// 1.5 s, so that times within a segment fit in 32 bits. A longer way between two keys is several segments.
inline constexpr std::int64_t max_segment_length = std::int64_t{1} << 30;

/// An interval of wall time in which each track's value is from + distance × ease(progress + rate × elapsed).
struct Segment {
    KeyPair keys{};
    bool vectorisable = false;  ///< If not, the rest is unset, and the run must be sampled at every step.
    std::int64_t elapsed = 0;   ///< Since it began.
    std::int64_t left = 0;
    float progress = 0;  ///< Between the keys, when it began.
    float rate = 0;      ///< Progress for each flick.
    Polynomial polynomial{};
    Easing easing = Easing::in;
};

/// A track's `from` and `distance` in one segment, as functions of the run's base.
struct TrackMove {
    float from_factor = 0;
    float from_offset = 0;
    float distance_factor = 0;
    float distance_offset = 0;

    [[nodiscard]] float from(float base) const { return base * from_factor + from_offset; }
    [[nodiscard]] float distance(float base) const { return base * distance_factor + distance_offset; }
    /// Whether the values stay finite, even under an ease that overshoots.
    [[nodiscard]] bool in_range(float base) const {
        return std::abs(from(base)) + std::abs(from(base) + distance(base)) <= std::numeric_limits<float>::max() / 2;
    }

    friend bool operator==(const TrackMove&, const TrackMove&) = default;
};

[[nodiscard]] inline Segment segment_at(const TrackGroup& group, const TweenClock& clock) {
    const Flicks time = tween_time(clock, group.duration);
    Segment segment{group.curve.find(time)};
    const Ease& ease = group.curve.eases[segment.keys.to];
    const std::optional<Polynomial> polynomial = as_polynomial(ease);
    const bool moves = segment.keys.from != segment.keys.to && ease.curve() != Curve::hold;
    if (clock.time == pass_length(clock, group.duration) || (moves && !polynomial)) return segment;

    // The tween's times on either side of the clock's: keys, or its start or end.
    std::int64_t first = group.curve.times[segment.keys.from].count();
    std::int64_t last = group.curve.times[segment.keys.to].count();
    if (time.count() < first) {
        first = 0;
    } else if (first == last) {
        last = group.duration.count();
    }

    const bool unit = clock.speed == unit_speed;  // The common case needs no division.
    const auto wall_time = [&](Distance distance) {
        return unit ? distance.flicks + (distance.millionths > 0 ? 1 : 0) : distance.wall_time(clock.speed);
    };
    const std::int64_t round_trip = 2 * group.duration.count();
    const bool returning = clock.time >= group.duration.count();
    const Position at{clock.time, clock.remainder};
    const std::int64_t since = wall_time(at.down_to(returning ? round_trip - last : first));
    const std::int64_t until = wall_time(at.up_to(returning ? round_trip - first : last));
    segment.vectorisable = true;
    segment.elapsed = since == never ? 0 : since % max_segment_length;
    segment.left = std::min(until, max_segment_length - segment.elapsed);
    // With no time left, a returning ping-pong is exactly on `keys.from`.
    if (!moves || !polynomial || segment.left == 0) return segment;

    const std::int64_t began = unit ? at.time - segment.elapsed : at.after(-segment.elapsed, clock.speed).time;
    const double per_flick = 1 / static_cast<double>(last - first);
    segment.progress =
        static_cast<float>(static_cast<double>((returning ? round_trip - began : began) - first) * per_flick);
    segment.rate = static_cast<float>((returning ? -clock.speed : clock.speed) * (1.0 / unit_speed) * per_flick);
    segment.polynomial = *polynomial;
    segment.easing = ease.easing();
    return segment;
}

[[nodiscard]] inline TrackMove track_move(const TrackGroup& group, std::size_t channel, TrackStart start, KeyPair keys,
                                          bool from_origin) {
    const KeyValue from = group.from_value(channel, start, keys, from_origin);
    const KeyValue& to = group.curve.value(keys.to, channel);
    const auto offset = [&](const KeyValue& value) { return start.base == 0 ? value.at_zero : value.offset; };
    return {static_cast<float>(from.factor), static_cast<float>(offset(from)),
            static_cast<float>(to.factor - from.factor), static_cast<float>(offset(to) - offset(from))};
}

}  // namespace kineo::detail

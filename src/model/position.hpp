#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "model/speed.hpp"

// Exact 64-bit arithmetic between wall time (as given to `advance`) and clip time (after speed). Times are flicks and
// rates are millionths.
namespace kineo::detail {

inline constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
/// The most wall time that `Position::after` takes: 37 days.
inline constexpr std::int64_t longest_move = std::int64_t{1} << 51;

[[nodiscard]] constexpr std::int64_t floor_div(std::int64_t value, std::int64_t positive) {
    return value / positive - (value % positive < 0 ? 1 : 0);
}

[[nodiscard]] constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t positive) {
    return -floor_div(-value, positive);
}

/// A length of clip time.
struct Distance {
    std::int64_t flicks = 0;
    std::int64_t millionths = 0;  ///< At most one flick's worth, of either sign.

    /// The first whole flick of wall time by which it is covered. `rate` is not negative.
    [[nodiscard]] constexpr std::int64_t wall_time(std::int64_t rate) const {
        if (flicks < 0 || (flicks == 0 && millionths <= 0)) return 0;
        // Up to 100 minutes, one division will do.
        if (rate > 0 && flicks < std::int64_t{1} << 42) return (flicks * unit_speed + millionths + rate - 1) / rate;
        if (rate == 0 || flicks / rate >= never / unit_speed - 2) return never;
        return flicks / rate * unit_speed + ceil_div(flicks % rate * unit_speed + millionths, rate);
    }
};

/// A point in clip time.
struct Position {
    std::int64_t time = 0;
    std::int32_t remainder = 0;  ///< Millionths of a flick: at least 0, and less than one flick.

    [[nodiscard]] constexpr Position after(std::int64_t wall, std::int64_t rate) const {
        const std::int64_t fine = wall % unit_speed * rate + remainder;
        const std::int64_t carry = floor_div(fine, unit_speed);
        return {time + wall / unit_speed * rate + carry, static_cast<std::int32_t>(fine - carry * unit_speed)};
    }

    [[nodiscard]] constexpr Distance up_to(std::int64_t later) const { return {later - time, -remainder}; }
    [[nodiscard]] constexpr Distance down_to(std::int64_t earlier) const { return {time - earlier, remainder}; }
    [[nodiscard]] constexpr Distance down_past(std::int64_t earlier) const { return {time - earlier, remainder + 1}; }
};

}  // namespace kineo::detail

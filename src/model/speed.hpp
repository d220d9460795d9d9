#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

// Speeds are whole millionths, so that playback is integer arithmetic.
namespace kineo::detail {

inline constexpr std::int32_t unit_speed = 1'000'000;
inline constexpr std::int32_t fastest_speed = 1000 * unit_speed;

/// NaN gives 0.
[[nodiscard]] inline std::int32_t to_millionths(double speed) {
    if (std::isnan(speed)) return 0;
    return static_cast<std::int32_t>(
        std::lround(std::clamp<double>(speed * unit_speed, -fastest_speed, fastest_speed)));
}

[[nodiscard]] constexpr double from_millionths(std::int32_t speed) { return static_cast<double>(speed) / unit_speed; }

}  // namespace kineo::detail

#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "kineo/model/geometry.hpp"

// Functions that give the same bits on every platform, which the C library's do not. They use only the operations that
// IEEE 754 rounds exactly.
namespace kineo::detail::portable {

inline constexpr float half_turn = std::numbers::pi_v<float>;
inline constexpr float quarter_turn = half_turn / 2;
inline constexpr float full_turn = half_turn * 2;

/// The cosine and sine, each within 2e-7 for up to a thousand turns. An angle beyond 2^20, or NaN, counts as 0.
/// It has no branches, so that a loop over it vectorises.
[[nodiscard]] inline Vec2 direction(float radians) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    constexpr std::uint32_t sign = 0x8000'0000;
    const std::uint32_t in_range = 0U - static_cast<std::uint32_t>((bits(radians) & ~sign) < bits(0x1p20F));
    const auto angle = std::bit_cast<float>(bits(radians) & in_range);

    // Adding this rounds to a whole number, and leaves that number in the low bits.
    constexpr float rounder = 0x1.8p23F;
    const float shifted = angle * (1 / quarter_turn) + rounder;
    const float quarters = shifted - rounder;
    // A quarter turn in three parts, short enough that their products are exact.
    const float x = angle - quarters * 1.5703125F - quarters * 4.837512969970703125e-4F - quarters * 7.54978995e-8F;

    const float xx = x * x;
    const float sin = x + x * xx * (-1.6666654611e-1F + xx * (8.3321608736e-3F + xx * -1.9515295891e-4F));
    const float cos = 1 - xx * 0.5F + xx * xx * (4.166664568e-2F + xx * (-1.388731625e-3F + xx * 2.443315712e-5F));

    const std::uint32_t quadrant = bits(shifted);
    const std::uint32_t swap = (bits(sin) ^ bits(cos)) & (0U - (quadrant & 1));
    return {std::bit_cast<float>(bits(cos) ^ swap ^ (((quadrant + 1) << 30) & sign)),
            std::bit_cast<float>(bits(sin) ^ swap ^ ((quadrant << 30) & sign))};
}

/// The direction of `v` in -π..π, within 4e-7: atan2(v.y, v.x). It is 0 for the zero vector.
[[nodiscard]] inline float angle_of(Vec2 v) {
    const float x = std::abs(v.x);
    const float y = std::abs(v.y);
    const float larger = std::max(x, y);
    if (!(larger > 0)) return 0;

    // Abramowitz and Stegun, 4.4.49.
    const float t = std::min(x, y) / larger;
    const float t2 = t * t;
    const float t4 = t2 * t2;
    const float low = (-0.3333314528F + t2 * 0.1999355085F) + t4 * (-0.1420889944F + t2 * 0.1065626393F);
    const float high = (-0.0752896400F + t2 * 0.0429096138F) + t4 * (-0.0161657367F + t2 * 0.0028662257F);
    const float in_octant = t + t * t2 * (low + t4 * t4 * high);

    // Signs are copied rather than tested, since a branch on them is unpredictable.
    constexpr float eighth_turn = quarter_turn / 2;
    const float in_quadrant = (eighth_turn - std::copysign(eighth_turn, x - y)) + std::copysign(in_octant, x - y);
    return std::copysign((quarter_turn - std::copysign(quarter_turn, v.x)) + std::copysign(in_quadrant, v.x), v.y);
}

/// The sine, not negative, that goes with a cosine in -1..1.
[[nodiscard]] inline float sine_of(float cosine) { return std::sqrt((1 - cosine) * (1 + cosine)); }

/// Adds whole turns to bring an angle into -π..π. Half a turn either way gives +π.
[[nodiscard]] inline float wrap_angle(float radians) {
    if (std::abs(radians) < half_turn) return radians;
    return radians + full_turn * std::floor(0.5F - radians / full_turn);
}

/// `base` to the power of `exponent`, to a float's precision. It is 0 unless `base` is positive.
[[nodiscard]] float power(float base, float exponent);

}  // namespace kineo::detail::portable

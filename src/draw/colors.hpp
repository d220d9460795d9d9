#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "kineo/model/color.hpp"

namespace kineo::detail {

[[nodiscard]] constexpr Color modulate(Color a, Color b) {
    const auto product = [](unsigned x, unsigned y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

/// Rounds a value of 0..255.
[[nodiscard]] constexpr std::uint8_t nearest_byte(float value) {
    return static_cast<std::uint8_t>((static_cast<int>(2 * value) + 1) >> 1);
}

/// `alpha` may be anything; NaN counts as 0.
[[nodiscard]] constexpr Color faded(Color tint, float alpha) {
    if (!(alpha >= 1)) tint.a = nearest_byte(std::max(0.0F, alpha) * static_cast<float>(tint.a));
    return tint;
}

[[nodiscard]] constexpr ColorTransform as_transform(Color tint) {
    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {.mul = {unit(tint.r), unit(tint.g), unit(tint.b), unit(tint.a)}};
}

/// Nothing if it adds, or multiplies by more than a vertex can.
[[nodiscard]] constexpr std::optional<Color> as_vertex_color(const ColorTransform& color) {
    if (color.add != ColorTransform{}.add ||
        !std::ranges::all_of(color.mul, [](float m) { return m >= 0 && m <= 1; })) {
        return std::nullopt;
    }
    const auto byte = [&](std::size_t i) { return nearest_byte(color.mul[i] * 255); };
    return Color{byte(0), byte(1), byte(2), byte(3)};
}

}  // namespace kineo::detail

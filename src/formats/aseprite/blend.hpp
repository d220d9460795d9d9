#pragma once

#include <cstdint>

#include "kineo/model/color.hpp"

// Blending that is bit-exact with Aseprite's. It differs from the W3C's where the canvas is translucent.
namespace kineo::detail::aseprite {

/// In the order of their codes.
enum class BlendMode : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

[[nodiscard]] constexpr bool acts_on_whole_colors(BlendMode mode) {
    return mode >= BlendMode::hue && mode <= BlendMode::luminosity;
}

/// a × b / 255, rounded.
[[nodiscard]] constexpr int multiply_255(int a, int b) {
    const int product = a * b + 128;
    return ((product >> 8) + product) >> 8;
}

/// `opacity` is 0..255.
[[nodiscard]] Color blend(Color under, Color over, int opacity, BlendMode mode);

}  // namespace kineo::detail::aseprite

#pragma once

#include <cstdint>

#include "kineo/model/color.hpp"

// Aseprite's arithmetic, to the last bit. It is not the W3C's where the canvas is translucent.
namespace kineo::aseprite {

/// In the order of their codes.
enum class Mode : std::uint8_t {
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

[[nodiscard]] constexpr bool acts_on_whole_colors(Mode mode) { return mode >= Mode::hue && mode <= Mode::luminosity; }

/// a × b / 255, rounded.
[[nodiscard]] constexpr int scale(int a, int b) {
    const int product = a * b + 128;
    return ((product >> 8) + product) >> 8;
}

/// `opacity` is 0..255.
[[nodiscard]] Color blend(Color under, Color over, int opacity, Mode mode);

}  // namespace kineo::aseprite

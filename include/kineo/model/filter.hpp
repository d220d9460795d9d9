#pragma once

#include <array>
#include <variant>

#include "kineo/model/color.hpp"
#include "kineo/model/geometry.hpp"

// Lengths and offsets here are transformed by the camera, but not by a part's or a sprite's matrix.
namespace kineo {

/// A box blur. Three passes come close to a Gaussian.
struct BlurFilter {
    Vec2 size{4, 4};  ///< Full width of the box on each axis; from 0 to 1 does nothing.
    int passes = 1;   ///< 1 to 3.

    friend bool operator==(const BlurFilter&, const BlurFilter&) = default;
};

/// The picture's blurred outline in one colour. With no offset it is a glow.
struct ShadowFilter {
    BlurFilter blur{};
    Vec2 offset{};
    Color color{};
    float strength = 1;        ///< Multiplies the blurred outline before it is clamped.
    bool inner = false;        ///< Falls inside the outline, not around it.
    bool knockout = false;     ///< Leaves a hole where the picture was.
    bool hide_object = false;  ///< Leaves the whole shadow and no picture.

    friend bool operator==(const ShadowFilter&, const ShadowFilter&) = default;
};

/// Each row makes one of red, green and blue from straight (r, g, b, 1) in 0..1. Alpha is kept.
struct ColorMatrixFilter {
    std::array<std::array<float, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    friend bool operator==(const ColorMatrixFilter&, const ColorMatrixFilter&) = default;
};

/// An effect on the picture of a `Group`.
using Filter = std::variant<BlurFilter, ShadowFilter, ColorMatrixFilter>;

}  // namespace kineo

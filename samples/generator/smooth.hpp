#pragma once

#include "kineo/model/image.hpp"
#include "pixel_art.hpp"

// Anti-aliased painting, of the same pieces as the pixel art.
namespace samples {

/// Pixels of smooth art for each unit of an `Sdf`.
inline constexpr float smooth_scale = 4;

struct Drawing {
    kineo::Image image{};
    Vec2 origin{};
};

/// `t` is clamped to 0..1.
[[nodiscard]] Color mix(Color a, Color b, float t);

/// How much of a pixel a shape covers, from the distance in pixels between its centre and the edge.
[[nodiscard]] float coverage(float distance);

/// Shades the piece, and outlines it inside `outlined`. It must lie within 64 units of its joint.
[[nodiscard]] Drawing paint_smooth(const Piece& piece, const Sdf& outlined = circle({}, 99));

/// Paints a shape in one colour that fades out over the last `softness` units inside its edge.
[[nodiscard]] Drawing paint_soft(const Sdf& shape, Color color, float softness);

/// A sunset over a mountain lake, 1280 by 720, with a meadow in front to stand on.
[[nodiscard]] kineo::Image dusk();

}  // namespace samples

#pragma once

#include "painter.hpp"

// Anti-aliased painting, of the same pieces as the pixel art.
namespace samples {

/// Pixels of smooth art for each unit of a field.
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
[[nodiscard]] Drawing paint_smooth(const Piece& piece, const Field& outlined = circle({}, 99));

/// A blot of one colour that fades out over the last `softness` units inside its edge.
[[nodiscard]] Drawing airbrush(const Field& shape, Color color, float softness);

}  // namespace samples

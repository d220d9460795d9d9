#pragma once

#include <cstdint>

#include "pixel_art.hpp"

// The fox knight, who faces right, piece by piece. The sword runs along +x from its grip.
namespace samples::hero {

enum class Side : std::uint8_t { near, far };
enum class Face : std::uint8_t { calm, blink, fierce, wince };

inline constexpr float leg_bone = 6;
inline constexpr float arm_bone = 5;

[[nodiscard]] Piece head(Face face);  ///< Joint: the neck.
[[nodiscard]] Piece ear(Side side);
[[nodiscard]] Piece torso();  ///< Joint: the hips.
[[nodiscard]] Piece collar();
/// `wave` is the phase of its ripple, in degrees.
[[nodiscard]] Piece cape(float wave);
/// `curl` moves the tip forward, in pixels.
[[nodiscard]] Piece tail(float curl);

/// `joint` and `end` are the knee and ankle, or the elbow and wrist.
[[nodiscard]] Piece leg(Side side, Vec2 joint, Vec2 end);
[[nodiscard]] Piece arm(Side side, Vec2 joint, Vec2 end);
[[nodiscard]] Piece boot(Side side);
[[nodiscard]] Piece paw();
[[nodiscard]] Piece blade();
[[nodiscard]] Piece hilt();

/// The trail of a cut, around the shoulder. It swells from nothing at `from` to `width` at `to`, both in degrees.
[[nodiscard]] Piece slash(float from, float to, float width);

}  // namespace samples::hero

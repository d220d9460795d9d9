#pragma once

#include "atlas.hpp"

// The fox knight as a cut-out rig. Limbs and the sword run along +x from their joint.
namespace samples::rig {

inline constexpr int idle_ticks = 36;  ///< Also the length of the blink's and the glint's loops.
inline constexpr int cape_ticks = 12;

/// Rotates by `degrees`, then moves to `position`, which is in the units of an `Sdf`.
[[nodiscard]] inline Affine joint(Vec2 position, float degrees = 0) {
    return Affine::translation(position * smooth_scale) * Affine::rotation(radians(degrees));
}

[[nodiscard]] std::vector<Sprite> sprites();
[[nodiscard]] std::vector<Symbol> symbols();
[[nodiscard]] Atlas fox();

}  // namespace samples::rig

#pragma once

#include <array>
#include <span>

#include "render/cpu/plane_kernels.hpp"

// Bilinear reads at a constant offset, which are sums of whole rows. Beyond its edges a plane repeats them.
namespace kineo::detail::effects {

/// The two pixels that a read at `offset` falls between, on a line of `length`. The second may have no weight.
[[nodiscard]] std::array<Tap, 2> taps_at(float offset, int length);

/// Adds `weight` times what each pixel of row `y` finds at `offset` from itself.
void add_row(const Plane& plane, int y, Vec2 offset, float weight, std::span<float> sums);
void read_row(const Plane& plane, int y, Vec2 offset, std::span<float> values);

}  // namespace kineo::detail::effects

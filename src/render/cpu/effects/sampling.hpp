#pragma once

#include <array>
#include <span>

#include "render/cpu/plane_kernels.hpp"

// Bilinear sampling at a constant offset, computed as weighted sums of whole rows. Samples clamp to the plane's edges.
namespace kineo::detail::effects {

/// The two pixels that a read at `offset` falls between, on a line of `length`. The second may have no weight.
[[nodiscard]] std::array<Tap, 2> taps_at(float offset, int length);

/// For each pixel of row `y`, adds `weight` times the sample at `offset` from it.
void add_row(const Plane& plane, int y, Vec2 offset, float weight, std::span<float> sums);
void read_row(const Plane& plane, int y, Vec2 offset, std::span<float> values);

}  // namespace kineo::detail::effects

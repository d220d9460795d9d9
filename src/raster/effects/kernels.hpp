#pragma once

#include <cstddef>
#include <span>

#include "kineo/model/color.hpp"
#include "raster/effects/sampling.hpp"

// The loops of the effects that are compiled for each vector target.
namespace kineo::detail::effects {

/// `sum_taps` takes values this many at a time.
inline constexpr int block_length = 64;

/// Sets each of `sums` to the weighted values at its own index plus `step` times each tap's offset.
/// `sums` holds whole blocks.
void sum_taps(const float* values, std::span<const Tap> taps, std::ptrdiff_t step, std::span<float> sums);

/// Draws `planes` inside `target`, from (`left`, `top`). Where light falls on pixels too clear to hold it, their alpha
/// rises to their brightest channel.
void blend_planes(const Planes& planes, Blend blend, Canvas& target, int left, int top);

}  // namespace kineo::detail::effects

#pragma once

#include <cstddef>
#include <span>

#include "kineo/model/color.hpp"
#include "render/cpu/float_image.hpp"

// The loops over planes that are compiled for each vector target.
namespace kineo::detail {

// These convert between row `y` of the planes and a row of a bitmap.
void split_row(const Pixel* pixels, const Planes& planes, int y);
/// Also overwrites the padding of `pixels`.
void join_row(const Planes& planes, int y, Pixel* pixels);
/// Where the blended colour exceeds the alpha, the alpha is raised to the brightest channel.
void blend_row(const Planes& planes, int y, Blend blend, Pixel* pixels);

struct Tap {
    int offset = 0;
    float weight = 0;
};

/// `sum_taps` takes values this many at a time.
inline constexpr std::size_t block_length = 64;

/// Sets each of `sums` to `middle` times the value at its own index, plus the weighted values that lie `step` times
/// each tap's offset before and after that. `sums` holds whole blocks.
void sum_taps(const float* values, float middle, std::span<const Tap> taps, std::ptrdiff_t step, std::span<float> sums);

// A strip is `length` rows of `strip_width` values, with nothing between them.

/// Sets each value of one strip to the mean of another, over a box of `size` rows about it. Beyond the ends is 0.
void box_means(const float* values, int length, float size, float* means);
void columns_to_strip(const Plane& plane, int left, float* strip);
/// Turns up to `strip_width` rows of a plane, from `top`, into the columns of a strip as long as its stride.
void rows_to_strip(const Plane& plane, int top, float* strip);
void strip_to_rows(const float* strip, const Plane& plane, int top);

}  // namespace kineo::detail

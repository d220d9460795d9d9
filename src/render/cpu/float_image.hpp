#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "render/cpu/pixel.hpp"
#include "render/cpu/workers.hpp"

namespace kineo::detail {

/// Vertical passes work on this many columns at a time, so that those stay in the CPU cache.
inline constexpr int strip_width = 32;

[[nodiscard]] constexpr Size in_whole_strips(Size size) {
    return {round_up(size.width, strip_width), round_up(size.height, strip_width)};
}

inline void copy_strip_row(const float* from, float* to) { std::memcpy(to, from, strip_width * sizeof(float)); }

/// One channel of an image, in 0..1. Bytes are too coarse: a strong glow multiplies their rounding error by up to 255.
/// It is padded to whole strips in both directions, with arbitrary finite values.
struct Plane {
    float* first = nullptr;
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t stride() const { return round_up(width, strip_width); }
    [[nodiscard]] int strips() const { return static_cast<int>(stride()) / strip_width; }
    [[nodiscard]] float* row(int y) const { return first + y * stride(); }
    [[nodiscard]] std::span<float> values(int y) const { return {row(y), static_cast<std::size_t>(width)}; }
};

/// Premultiplied red, green, blue and alpha.
using Planes = std::array<Plane, 4>;

/// The planar image that filters and effects work on, with their scratch memory. One is reused for every layer. Pixel
/// centres are at 0.5, 1.5 and so on.
struct FloatImage {
    Workers& workers;
    Planes planes{};
    float scale = 1;  ///< Pixels for each unit of an effect's lengths.

    // Scratch memory that any pass may overwrite.
    Plane scratch{};
    ScratchBuffer<float> table{};
    ScratchBuffer<std::uint8_t> flags{};

    ScratchBuffer<float> plane_memory{};

    void load(const Bitmap& bitmap);
    /// Clamps colour to alpha.
    void store(const Bitmap& bitmap);

    [[nodiscard]] int width() const { return planes[0].width; }
    [[nodiscard]] int height() const { return planes[0].height; }
    [[nodiscard]] Size size() const { return {width(), height()}; }
    [[nodiscard]] std::span<const Plane, 3> colors() const { return std::span{planes}.first<3>(); }
    [[nodiscard]] const Plane& alpha() const { return planes[3]; }

    /// Calls `step(y)` for each row, on any thread.
    template <class Step>
    void each_row(const Step& step) {
        workers.each(height(), width(), step);
    }
    /// The same by `step(y, buffer)`, with a buffer as long as a row.
    template <class Step>
    void each_row_with_buffer(const Step& step) {
        workers.each_with_buffer(height(), width(), width(), step);
    }
};

/// Prefetches for a loop that is at row `y` of the strip starting at column `left`. Its rows are too far apart for the
/// hardware prefetcher.
inline void prefetch_strip(const Plane& plane, int left, int y) {
    const float* ahead = plane.row(std::min(y + 16, plane.height - 1)) + left;
    hwy::Prefetch(ahead);
    hwy::Prefetch(ahead + strip_width / 2);
}

}  // namespace kineo::detail

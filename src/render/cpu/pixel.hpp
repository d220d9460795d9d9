#pragma once

#include <cstddef>
#include <cstdint>

#include "draw/colors.hpp"
#include "kineo/model/geometry.hpp"

namespace kineo::detail {

/// Premultiplied RGBA, packed as in a `Canvas`.
using Pixel = std::uint32_t;

[[nodiscard]] constexpr Pixel pack(Pixel r, Pixel g, Pixel b, Pixel a) { return r | g << 8 | b << 16 | a << 24; }
/// 0 is red and 3 is alpha.
[[nodiscard]] constexpr Pixel channel(Pixel pixel, int which) { return pixel >> (8 * which) & 0xFF; }

[[nodiscard]] constexpr Pixel premultiplied(Color color) {
    const Color scaled = modulate(color, {color.a, color.a, color.a, 255});
    return pack(scaled.r, scaled.g, scaled.b, scaled.a);
}

/// No vector holds more pixels than this.
inline constexpr int max_lanes = 16;

/// A non-owning view of pixels. Each row is followed by `max_lanes` of padding, so vector code may read past its end,
/// and write back what it read.
struct Bitmap {
    Pixel* first = nullptr;
    std::size_t stride = 0;
    Size size{};

    [[nodiscard]] Pixel* row(int y) const { return first + y * stride; }
    /// A sub-rectangle. Its padding may be the neighbouring pixels.
    [[nodiscard]] Bitmap part(int left, int top, Size part_size) const { return {row(top) + left, stride, part_size}; }
};

[[nodiscard]] constexpr std::size_t pixel_count(Size size) {
    return static_cast<std::size_t>(size.width) * size.height;
}

}  // namespace kineo::detail

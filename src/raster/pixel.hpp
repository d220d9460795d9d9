#pragma once

#include <cstdint>

#include "draw/quads.hpp"

namespace kineo::detail {

/// A Canvas's.
using Pixel = std::uint32_t;

[[nodiscard]] constexpr Pixel pack(Pixel r, Pixel g, Pixel b, Pixel a) { return r | g << 8 | b << 16 | a << 24; }
/// 0 is red and 3 is alpha.
[[nodiscard]] constexpr Pixel channel(Pixel pixel, int which) { return pixel >> (8 * which) & 0xFF; }

[[nodiscard]] constexpr Pixel premultiplied(Color color) {
    const Color scaled = modulate(color, {color.a, color.a, color.a, 255});
    return pack(scaled.r, scaled.g, scaled.b, scaled.a);
}

}  // namespace kineo::detail

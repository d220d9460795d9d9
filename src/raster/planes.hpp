#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "kineo/raster/canvas.hpp"

namespace kineo::detail {

/// One channel of a picture, in 0..1. Bytes would not do: a strong glow multiplies their rounding by up to 255.
struct Plane {
    int width = 0;
    int height = 0;
    std::vector<float> values = std::vector<float>(static_cast<std::size_t>(width) * height);

    [[nodiscard]] float* row(int y) { return &values[static_cast<std::size_t>(y) * width]; }
    [[nodiscard]] const float* row(int y) const { return &values[static_cast<std::size_t>(y) * width]; }

    /// Keeps its memory, and leaves the values arbitrary.
    void resize(Size size);
};

/// Premultiplied red, green, blue and alpha.
using Planes = std::array<Plane, 4>;

void split(const Canvas& picture, Planes& planes);

}  // namespace kineo::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kineo/model/color.hpp"

namespace kineo::detail {

struct IndexedPixels {
    std::vector<Color> palette;
    std::vector<std::uint8_t> indices;  ///< One for each pixel.
    bool exact = true;
};

/// Uses the pixels' own colours if there are at most `max_colors` (1 to 256), else that many chosen for a small
/// squared error. Alpha is ignored. Nothing is dithered, since a moving dither pattern flickers.
[[nodiscard]] IndexedPixels index_colors(std::span<const Color> pixels, std::size_t max_colors);

}  // namespace kineo::detail

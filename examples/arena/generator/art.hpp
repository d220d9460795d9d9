#pragma once

#include <vector>

#include "kineo/formats/sidecar.hpp"
#include "pixel_art.hpp"

namespace samples::arena {

/// Lays out cells of one size, row by row.
[[nodiscard]] kineo::Image grid(const std::vector<Canvas>& cells, int columns);

struct Hero {
    kineo::Image picture{};
    kineo::Sidecar sidecar{};  ///< The only one not written by hand: it has a hand point for each of 80 frames.
};

[[nodiscard]] Hero hero();
/// Four cells of wobbling and four of hopping. At a `size` of 1 a cell is 32 pixels square.
[[nodiscard]] kineo::Image slime(int size);
/// The small things, each in a rectangle of its own.
[[nodiscard]] kineo::Image things();
[[nodiscard]] kineo::Image meadow();
[[nodiscard]] kineo::Image tree();
[[nodiscard]] kineo::Image cave();
[[nodiscard]] kineo::Image crystal();

}  // namespace samples::arena

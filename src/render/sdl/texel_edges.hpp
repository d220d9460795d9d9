#pragma once

#include <cstdint>
#include <vector>

#include "kineo/render/canvas.hpp"

namespace kineo::detail::sdl {

/// One bit for each pair of neighbouring texels along an axis: whether they differ. Filtering across equal texels does
/// not bleed. The last texel counts as the neighbour of the first, since SDL may be set to wrap.
class TexelEdges {
public:
    enum class Axis : bool { x, y };

    /// For unknown pixels, which may all differ.
    TexelEdges() = default;
    TexelEdges(const Canvas& pixels, Axis axis);

    /// Whether any texel at `at` on the axis differs from the one before it, from `first` to `last` on the other axis.
    /// `at` is 0 to the texture's length; the other two may be outside it.
    [[nodiscard]] bool any(int at, int first, int last) const;

private:
    int length_ = 0;
    int breadth_ = 0;
    std::vector<std::uint64_t> bits_;  ///< A word holds 64 texels of the other axis.
};

}  // namespace kineo::detail::sdl

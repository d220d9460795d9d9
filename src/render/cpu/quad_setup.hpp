#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include "kineo/draw/draw_list.hpp"
#include "render/pixel_space.hpp"

namespace kineo::detail {

/// Whole pixels from `first` up to but not including `end`.
struct Interval {
    int first = 0;
    int end = 0;

    [[nodiscard]] int size() const { return end - first; }
    /// The pixels that are at or after `low` and before `high`.
    [[nodiscard]] Interval within(double low, double high) const {
        // In this order, NaN gives `first`.
        const auto whole = [&](double at) {
            return static_cast<int>(std::ceil(std::min<double>(end, std::max<double>(first, at))));
        };
        return {whole(low), whole(high)};
    }
};

/// One texture coordinate, in texels, as a function of the target's pixel.
struct TexelAxis {
    double at_origin = 0;  ///< At the centre of pixel (0, 0).
    double per_x = 0;
    double per_y = 0;
    Interval texels{};  ///< What may be sampled.

    [[nodiscard]] double at(double x, double y) const { return at_origin + per_x * x + per_y * y; }
};

/// Two opposite edges of a quad, as the columns where they cross row 0.
struct EdgePair {
    double left = -std::numeric_limits<double>::infinity();
    double right = std::numeric_limits<double>::infinity();
    double per_y = 0;
};

/// A quad prepared for scanline rasterisation.
struct QuadSetup {
    TexelAxis u{};
    TexelAxis v{};
    std::array<EdgePair, 2> edges{};  ///< Horizontal edges are in `rows` instead.
    Interval rows{};
    Interval columns{};

    /// The pixels that the quad covers in one of its rows.
    [[nodiscard]] Interval span(int y) const {
        const double one = edges[0].per_y * y;
        const double other = edges[1].per_y * y;
        return columns.within(std::max(edges[0].left + one, edges[1].left + other),
                              std::min(edges[0].right + one, edges[1].right + other));
    }

    /// Whether each pixel lies exactly on one texel, upright.
    [[nodiscard]] bool is_copy() const;
};

/// Nothing if the quad covers no pixel of a target of this size, whose top-left is at `origin`.
/// `texel_scale` turns the vertices' UVs into texels of a texture of `texture_size`.
[[nodiscard]] std::optional<QuadSetup> set_up_quad(std::span<const Vertex, 4> quad, Vec2 texel_scale, Size texture_size,
                                                   Vec2 origin, Size target);

}  // namespace kineo::detail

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

/// A value that is linear in the target's pixel.
struct LinearValue {
    double at_origin = 0;  ///< At the centre of pixel (0, 0).
    double per_x = 0;
    double per_y = 0;

    [[nodiscard]] double at(double x, double y) const { return at_origin + per_x * x + per_y * y; }
};

/// One texture coordinate, in texels.
struct TexelAxis : LinearValue {
    Interval texels{};  ///< What may be sampled.
};

/// A quad with more texels than this in one pixel is not drawn, nor is such a triangle.
inline constexpr double max_texels_per_pixel = 1e9;

/// A left and a right edge, as the columns where they cross row 0.
struct EdgePair {
    double left = -std::numeric_limits<double>::infinity();
    double right = std::numeric_limits<double>::infinity();
    double left_per_y = 0;
    double right_per_y = 0;
};

/// A quad or a triangle, prepared for scanline rasterisation.
struct QuadSetup {
    TexelAxis u{};
    TexelAxis v{};
    std::array<EdgePair, 2> edges{};  ///< Horizontal edges are in `rows` instead.
    Interval rows{};
    Interval columns{};
    bool is_triangle = false;

    /// The pixels that the quad covers in one of its rows.
    [[nodiscard]] Interval span(int y) const {
        const auto& [one, other] = edges;
        return columns.within(std::max(one.left + one.left_per_y * y, other.left + other.left_per_y * y),
                              std::min(one.right + one.right_per_y * y, other.right + other.right_per_y * y));
    }

    /// Whether it is a quad whose pixels each lie exactly on one texel, upright.
    [[nodiscard]] bool is_copy() const;
};

/// Nothing if the quad covers no pixel of a target of this size, whose top-left is at `origin`.
/// `texel_scale` turns the vertices' UVs into texels of a texture of `texture_size`.
[[nodiscard]] std::optional<QuadSetup> set_up_quad(std::span<const Vertex, 4> quad, Vec2 texel_scale, Size texture_size,
                                                   Vec2 origin, Size target);

}  // namespace kineo::detail

#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "kineo/draw/draw_list.hpp"
#include "kineo/raster/canvas.hpp"

namespace kineo::detail {

/// Whole pixels from `first` up to but not including `end`.
struct Interval {
    int first = 0;
    int end = 0;

    [[nodiscard]] int size() const { return end - first; }
    /// Those of them that are at or after `low` and before `high`.
    [[nodiscard]] Interval within(double low, double high) const {
        return {static_cast<int>(std::ceil(std::clamp<double>(low, first, end))),
                static_cast<int>(std::ceil(std::clamp<double>(high, first, end)))};
    }
};

/// One texture coordinate, in texels, as a function of the target's pixel.
struct TexelAxis {
    double at_origin = 0;  ///< At the centre of pixel (0, 0).
    double per_x = 0;
    double per_y = 0;
    double low = 0;  ///< The quad is where it is from `low` to `high`.
    double high = 0;
    Interval texels{};  ///< What may be sampled.

    [[nodiscard]] double at(double x, double y) const { return at_origin + per_x * x + per_y * y; }
};

/// A pixel centre that is exactly on an edge, of a quad or a texel, belongs to what lies right of it or below.
inline constexpr double tie_break = 1.0 / 512;

/// A quad, as the renderer walks it.
struct QuadSetup {
    TexelAxis u;
    TexelAxis v;
    Interval rows;
    Interval columns;

    /// The pixels of a row that the quad covers.
    [[nodiscard]] Interval span(int y) const {
        Interval covered = columns;
        for (const TexelAxis* axis : {&u, &v}) {
            const double start = axis->at(tie_break, y + tie_break);
            if (axis->per_x == 0) {
                if (start < axis->low || start >= axis->high) return {};
                continue;
            }
            const double one = (axis->low - start) / axis->per_x;
            const double other = (axis->high - start) / axis->per_x;
            covered = covered.within(std::min(one, other), std::max(one, other));
        }
        return covered;
    }

    /// Whether each pixel lies exactly on one texel, upright.
    [[nodiscard]] bool is_copy() const;
};

/// Nothing if the quad covers no pixel of a target of this size, whose top-left is at `origin`.
/// `texel_scale` turns the vertices' UVs into texels of a texture of `texture_size`.
[[nodiscard]] std::optional<QuadSetup> set_up_quad(std::span<const Vertex, 4> quad, Vec2 texel_scale, Size texture_size,
                                                   Vec2 origin, Size target);

}  // namespace kineo::detail

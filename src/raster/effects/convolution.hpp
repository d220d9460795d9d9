#pragma once

#include <span>
#include <vector>

#include "raster/effects/sampling.hpp"

namespace kineo::detail::effects {

/// Passes that each replace a value by a weighted sum of bilinear reads beside it: all along the rows of a plane, then
/// all down its columns. The cost goes by the number of reads, however far they reach.
class Convolution {
public:
    struct Read {
        float offset = 0;
        float weight = 0;  ///< Those of a pass add up to 1.
    };
    using Pass = std::vector<Read>;

    /// For planes of this size.
    Convolution(std::span<const Pass> passes, Size size);

    void apply(Plane& plane);

private:
    /// A row, or a strip of columns, that goes through every pass while it is in the cache.
    class Line {
    public:
        /// `breadth` values lie side by side at each of `length` places.
        Line(std::span<const Pass> passes, int length, int breadth);

        [[nodiscard]] float* at(int place);
        void convolve();

    private:
        void repeat_edges();

        int length_;
        int breadth_;
        int reach_ = 0;
        std::vector<std::vector<Tap>> passes_;
        std::vector<float> memory_;
        std::span<float> values_;  ///< Both have `reach_` places of `memory_` before them and after them.
        std::span<float> sums_;
    };

    Line row_;
    Line strip_;
};

}  // namespace kineo::detail::effects

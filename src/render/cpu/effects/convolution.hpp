#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>

#include "render/cpu/plane_kernels.hpp"

namespace kineo::detail::effects {

/// Up to four passes that each replace a value by a weighted sum of itself and bilinear reads on both sides of it.
/// The cost goes by the number of reads, however far they reach.
class Convolution {
public:
    /// A sample at `offset`, and another at `-offset`.
    struct Read {
        float offset = 0;
        float weight = 0;
    };

    /// For planes of this size.
    explicit Convolution(Size size) : row_{size.width, 1}, strip_{size.height, strip_width} {}

    /// Takes at most two reads. `middle` weighs the value itself; all the weights must add up to 1.
    void add_pass(float middle, std::initializer_list<Read> reads) {
        row_.add_pass(middle, reads);
        strip_.add_pass(middle, reads);
    }

    /// Fills `result` by convolving each row that `load(y, values)` writes.
    template <class Load>
    void along_rows(Workers& workers, const Plane& result, const Load& load) const {
        workers.each_with_buffer(result.height, result.width, row_.floats(), [&](int y, std::span<float> memory) {
            load(y, row_.input(memory));
            std::copy_n(row_.convolve(memory), result.width, result.row(y));
        });
    }

    /// Convolves the columns of `plane`, and gives each row of each strip to `store(x, y, values)`.
    template <class Store>
    void down_columns(Workers& workers, const Plane& plane, const Store& store) const {
        const std::size_t pixels = pixel_count({strip_width, plane.height});
        workers.each_with_buffer(plane.strips(), pixels, strip_.floats(), [&](int strip, std::span<float> memory) {
            const int x = strip * strip_width;
            columns_to_strip(plane, x, strip_.input(memory));
            const float* output = strip_.convolve(memory);
            for (int y = 0; y < plane.height; ++y, output += strip_width) store(x, y, output);
        });
    }

private:
    /// The passes for a row, or for a strip of columns, which goes through them all while it is in the cache.
    class Line {
    public:
        /// The line has `length` elements of `stride` values each.
        Line(int length, int stride) : length_{length}, stride_{stride} {}
        void add_pass(float middle, std::initializer_list<Read> reads);

        /// The size of `memory` for `input` and `convolve`: two lines, with margins around and between them.
        [[nodiscard]] std::size_t floats() const { return 3 * margin() + 2 * padded_length(); }
        [[nodiscard]] float* input(std::span<float> memory) const { return &memory[margin()]; }
        /// Returns a pointer into `memory`.
        [[nodiscard]] const float* convolve(std::span<float> memory) const;

    private:
        struct Pass {
            float middle = 0;
            std::array<Tap, 4> taps{};
            std::size_t tap_count = 0;
        };

        [[nodiscard]] std::size_t margin() const { return round_up(pixel_count({stride_, reach_}), block_length); }
        [[nodiscard]] std::size_t padded_length() const {
            return round_up(pixel_count({stride_, length_}), block_length);
        }
        void repeat_edges(float* values, int reach) const;

        int length_;
        int stride_;
        int reach_ = 0;
        std::array<Pass, 4> passes_{};
        std::size_t pass_count_ = 0;
    };

    Line row_;
    Line strip_;
};

}  // namespace kineo::detail::effects

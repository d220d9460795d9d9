#include "render/cpu/effects/convolution.hpp"

#include <cmath>
#include <utility>

#include "render/cpu/effects/sampling.hpp"

namespace kineo::detail::effects {

void Convolution::Line::add_pass(float middle, std::initializer_list<Read> reads) {
    Pass& pass = passes_[pass_count_++];
    pass.middle = middle;
    for (const Read& read : reads) {
        for (const Tap tap : taps_at(std::abs(read.offset), length_)) {
            if (tap.weight == 0) continue;
            pass.taps[pass.tap_count++] = {tap.offset, tap.weight * read.weight};
            reach_ = std::max(reach_, tap.offset);
        }
    }
}

const float* Convolution::Line::convolve(std::span<float> memory) const {
    float* values = input(memory);
    float* sums = values + padded_length() + margin();
    for (const Pass& pass : std::span{passes_}.first(pass_count_)) {
        const std::span<const Tap> taps = std::span{pass.taps}.first(pass.tap_count);
        repeat_edges(values, std::ranges::max(taps, {}, &Tap::offset).offset);
        sum_taps(values, pass.middle, taps, stride_, {sums, padded_length()});
        std::swap(values, sums);
    }
    return values;
}

void Convolution::Line::repeat_edges(float* values, int reach) const {
    const auto at = [&](int place) { return values + std::ptrdiff_t{place} * stride_; };
    // Each copy doubles the filled length.
    for (int done = 0; done < reach; done += done + 1) {
        const int more = std::min(done + 1, reach - done);
        std::copy(at(-done), at(more - done), at(-done - more));
        std::copy(at(length_ - 1), at(length_ - 1 + more), at(length_ + done));
    }
}

}  // namespace kineo::detail::effects

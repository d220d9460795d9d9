#include "raster/effects/convolution.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <memory>
#include <utility>

#include "raster/effects/kernels.hpp"

namespace kineo::detail::effects {
namespace {

constexpr int strip_width = 32;
constexpr std::size_t cache_line = 64;

std::size_t in_whole_blocks(std::size_t count) { return (count + block_length - 1) / block_length * block_length; }

std::vector<Tap> taps_of(const Convolution::Pass& pass, int length) {
    std::vector<Tap> taps;
    for (const Convolution::Read& read : pass) {
        for (const Tap tap : taps_at(read.offset, length)) {
            if (tap.weight == 0) continue;
            auto same = std::ranges::find(taps, tap.offset, &Tap::offset);
            if (same == taps.end()) same = taps.insert(same, {tap.offset, 0});
            same->weight += tap.weight * read.weight;
        }
    }
    return taps;
}

}  // namespace

Convolution::Line::Line(std::span<const Pass> passes, int length, int breadth) : length_{length}, breadth_{breadth} {
    for (const Pass& pass : passes) {
        for (const Tap tap : passes_.emplace_back(taps_of(pass, length)))
            reach_ = std::max(reach_, std::abs(tap.offset));
    }
    const std::size_t margin = in_whole_blocks(static_cast<std::size_t>(reach_) * breadth);
    const std::size_t count = in_whole_blocks(static_cast<std::size_t>(length) * breadth);
    // The margin in the middle serves both lines in turn.
    memory_.resize(3 * margin + 2 * count + cache_line / sizeof(float));
    void* start = memory_.data();
    std::size_t room = memory_.size() * sizeof(float);
    values_ = {static_cast<float*>(std::align(cache_line, 1, start, room)) + margin, count};
    sums_ = {values_.data() + count + margin, count};
}

float* Convolution::Line::at(int place) { return values_.data() + std::ptrdiff_t{place} * breadth_; }

void Convolution::Line::convolve() {
    for (const std::vector<Tap>& taps : passes_) {
        repeat_edges();
        sum_taps(values_.data(), taps, breadth_, sums_);
        std::swap(values_, sums_);
    }
}

void Convolution::Line::repeat_edges() {
    // Each copy doubles what the next can take.
    for (int done = 0; done < reach_; done += done + 1) {
        const int more = std::min(done + 1, reach_ - done);
        std::copy(at(-done), at(more - done), at(-done - more));
        std::copy(at(length_ - 1), at(length_ - 1 + more), at(length_ + done));
    }
}

Convolution::Convolution(std::span<const Pass> passes, Size size)
    : row_{passes, size.width, 1}, strip_{passes, size.height, std::min(strip_width, size.width)} {}

void Convolution::apply(Plane& plane) {
    // As the alpha of a background is.
    const bool is_uniform = std::ranges::adjacent_find(plane.values, std::not_equal_to{}) == plane.values.end();
    if (is_uniform) return;

    for (int y = 0; y < plane.height; ++y) {
        std::copy_n(plane.row(y), plane.width, row_.at(0));
        row_.convolve();
        std::copy_n(row_.at(0), plane.width, plane.row(y));
    }
    for (int x = 0; x < plane.width; x += strip_width) {
        const int columns = std::min(strip_width, plane.width - x);
        for (int y = 0; y < plane.height; ++y) std::copy_n(plane.row(y) + x, columns, strip_.at(y));
        strip_.convolve();
        for (int y = 0; y < plane.height; ++y) std::copy_n(strip_.at(y), columns, plane.row(y) + x);
    }
}

}  // namespace kineo::detail::effects

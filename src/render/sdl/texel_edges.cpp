#include "render/sdl/texel_edges.hpp"

#include <algorithm>
#include <cstddef>

namespace kineo::detail::sdl {
namespace {

constexpr int word_bits = 64;

std::size_t word_at(int at, int across, int length) {
    return static_cast<std::size_t>(across / word_bits) * length + at;
}

}  // namespace

TexelEdges::TexelEdges(const Canvas& pixels, Axis axis) {
    const auto [width, height] = pixels.size();
    length_ = axis == Axis::x ? width : height;
    breadth_ = axis == Axis::x ? height : width;
    bits_.resize(word_at(0, breadth_ + word_bits - 1, length_));
    const auto note = [&](int at, int across, bool differs) {
        bits_[word_at(at, across, length_)] |= static_cast<std::uint64_t>(differs) << across % word_bits;
    };
    for (int y = 0; y < height; ++y) {
        const auto row = pixels.row(y);
        const auto above = pixels.row((y > 0 ? y : height) - 1);
        if (axis == Axis::x) {
            for (int x = 0; x < width; ++x) note(x, y, row[x] != row[(x > 0 ? x : width) - 1]);
        } else {
            for (int x = 0; x < width; ++x) note(y, x, row[x] != above[x]);
        }
    }
}

bool TexelEdges::any(int at, int first, int last) const {
    if (bits_.empty()) return true;
    last = std::min(last, breadth_ - 1);
    for (int across = std::max(first, 0); across <= last; across += word_bits - across % word_bits) {
        const std::uint64_t rest = bits_[word_at(at < length_ ? at : 0, across, length_)] >> across % word_bits;
        if (rest << std::max(word_bits - 1 - (last - across), 0) != 0) return true;
    }
    return false;
}

}  // namespace kineo::detail::sdl

#include "render/cpu/effects/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace kineo::detail::effects {
namespace {

void add_shifted(const float* row, int shift, float weight, std::span<float> sums) {
    const int width = static_cast<int>(sums.size());
    const int first = std::clamp(-shift, 0, width);
    const int end = std::clamp(width - shift, 0, width);
    const float left = weight * row[0];
    const float right = weight * row[width - 1];
    for (int x = 0; x < first; ++x) sums[x] += left;
    for (int x = first; x < end; ++x) sums[x] += weight * row[x + shift];
    for (int x = end; x < width; ++x) sums[x] += right;
}

}  // namespace

std::array<Tap, 2> taps_at(float offset, int length) {
    // In 256ths of a pixel, as a GPU filters. Finer weights would not show, and their products would go denormal.
    const double at = std::round(std::clamp<double>(offset, -length, length) * 256) / 256;
    const int whole = static_cast<int>(std::floor(at));
    const auto fraction = static_cast<float>(at - whole);
    return {{{whole, 1 - fraction}, {whole + 1, fraction}}};
}

void add_row(const Plane& plane, int y, Vec2 offset, float weight, std::span<float> sums) {
    const std::array<Tap, 2> columns = taps_at(offset.x, plane.width);
    for (const Tap down : taps_at(offset.y, plane.height)) {
        const float* row = plane.row(std::clamp(y + down.offset, 0, plane.height - 1));
        for (const Tap across : columns) {
            const float share = down.weight * across.weight;
            if (share > 0) add_shifted(row, across.offset, weight * share, sums);
        }
    }
}

void read_row(const Plane& plane, int y, Vec2 offset, std::span<float> values) {
    std::ranges::fill(values, 0.0F);
    add_row(plane, y, offset, 1, values);
}

}  // namespace kineo::detail::effects

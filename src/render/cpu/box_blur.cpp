#include <algorithm>
#include <cmath>
#include <utility>

#include "render/cpu/filters.hpp"
#include "render/cpu/plane_kernels.hpp"

namespace kineo::detail {
namespace {

/// Runs all the passes of one axis on each strip. `load(strip, values)` and `store(strip, values)` copy its `length`
/// rows, and may copy more, up to a multiple of `strip_width`.
template <class Load, class Store>
void blur_strips(Workers& workers, int strips, int length, float size, int passes, Load load, Store store) {
    // Colour that one pass spreads past the ends is spread back by the next. This padding is enough for three passes,
    // which is the maximum.
    const int padding = passes > 1 ? static_cast<int>(std::ceil((size - 1) / 2)) : 0;
    const auto floats = [](int rows) { return static_cast<std::size_t>(rows) * strip_width; };
    const std::size_t capacity = floats(round_up(length, strip_width) + 2 * padding);
    workers.each_with_buffer(strips, capacity, 2 * capacity, [&](int strip, std::span<float> memory) {
        float* values = memory.data();
        float* means = values + capacity;
        load(strip, values + floats(padding));
        std::fill_n(values, floats(padding), 0.0F);
        std::fill_n(values + floats(padding + length), floats(padding), 0.0F);
        for (int pass = 0; pass < passes; ++pass) {
            box_means(values, length + 2 * padding, size, means);
            std::swap(values, means);
        }
        store(strip, values + floats(padding));
    });
}

void blur_columns(const Plane& plane, float size, int passes, Workers& workers) {
    const auto load = [&](int strip, float* values) { columns_to_strip(plane, strip * strip_width, values); };
    const auto store = [&](std::ptrdiff_t strip, const float* values) {
        for (int y = 0; y < plane.height; ++y, values += strip_width)
            copy_strip_row(values, plane.row(y) + strip * strip_width);
    };
    blur_strips(workers, plane.strips(), plane.height, size, passes, load, store);
}

void blur_rows(const Plane& plane, float size, int passes, Workers& workers) {
    const auto load = [&](int strip, float* values) { rows_to_strip(plane, strip * strip_width, values); };
    const auto store = [&](int strip, const float* values) { strip_to_rows(values, plane, strip * strip_width); };
    blur_strips(workers, round_up(plane.height, strip_width) / strip_width, plane.width, size, passes, load, store);
}

}  // namespace

void box_blur(const Plane& plane, const BlurFilter& blur, Workers& workers) {
    if (blur.size.y > 1) blur_columns(plane, blur.size.y, blur.passes, workers);
    if (blur.size.x > 1) blur_rows(plane, blur.size.x, blur.passes, workers);
}

}  // namespace kineo::detail

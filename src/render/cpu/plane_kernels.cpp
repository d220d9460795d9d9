#include "render/cpu/plane_kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/cpu/float_image.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/plane_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "render/cpu/pixel_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

using Channels = std::array<float*, 4>;

HWY_INLINE Channels rows_of(const Planes& planes, int y) {
    return {planes[0].row(y), planes[1].row(y), planes[2].row(y), planes[3].row(y)};
}

void split(const Pixel* pixels, const Planes& planes, int y) {
    const Channels rows = rows_of(planes, y);
    const int width = planes[0].width;
    for (int x = 0; x < width; x += lanes()) {
        const Pixels packed = hn::LoadU(PixelTag{}, pixels + x);
        for (int c = 0; c < 4; ++c)
            hn::StoreU(hn::Div(float_channel(packed, c), all_floats(255)), FloatTag{}, rows[c] + x);
    }
}

void join(const Planes& planes, int y, Pixel* pixels) {
    const Channels rows = rows_of(planes, y);
    const int width = planes[0].width;
    for (int x = 0; x < width; x += lanes()) {
        const auto load = [&](int which) HWY_ATTR { return hn::LoadU(FloatTag{}, rows[which] + x); };
        hn::StoreU(from_unit_channels(clamp_to(load(3), all_floats(1)), load), PixelTag{}, pixels + x);
    }
}

HWY_INLINE Pixels blended(Blend blend, const Channels& source, int x, Pixels under) {
    const Floats one = all_floats(1);
    const Floats sa = hn::LoadU(FloatTag{}, source[3] + x);
    if (blend == Blend::erase || blend == Blend::alpha) {
        return blend_pixels(blend, from_unit_channels(sa, [&](int) HWY_ATTR { return sa; }), under);
    }
    const Floats da = unit_channel(under, 3);
    const auto color = [&](int which) HWY_ATTR {
        return blend_channel(blend, hn::LoadU(FloatTag{}, source[which] + x), sa, unit_channel(under, which), da);
    };
    const Floats r = color(0);
    const Floats g = color(1);
    const Floats b = color(2);
    const Floats covered = hn::Sub(hn::Add(sa, da), hn::Mul(sa, da));
    const Floats alpha = hn::Min(hn::Max(hn::Max(r, g), hn::Max(b, covered)), one);
    return from_unit_channels(alpha, [&](int which) HWY_ATTR { return which == 0 ? r : which == 1 ? g : b; });
}

HWY_FLATTEN void blend_planes(const Planes& planes, int y, Blend blend, Pixel* pixels) {
    const Channels rows = rows_of(planes, y);
    const int width = planes[0].width;
    for (int x = 0; x < width; x += lanes()) {
        const Pixels under = hn::LoadU(PixelTag{}, pixels + x);
        const auto inside = hn::FirstN(PixelTag{}, width - x);
        hn::StoreU(hn::IfThenElse(inside, blended(blend, rows, x, under), under), PixelTag{}, pixels + x);
    }
}

void sum_blocks(const float* values, float middle, std::span<const Tap> taps, std::ptrdiff_t step,
                std::span<float> sums) {
    const FloatTag tag;
    const std::size_t count = hn::Lanes(tag);
    // Four sums at once hide the latency of adding.
    for (std::size_t i = 0; i < sums.size(); i += 4 * count) {
        const auto own = [&](std::size_t which) HWY_ATTR {
            return hn::Mul(all_floats(middle), hn::LoadU(tag, values + i + which * count));
        };
        Floats first = own(0);
        Floats second = own(1);
        Floats third = own(2);
        Floats fourth = own(3);
        for (const Tap& tap : taps) {
            const float* before = values + i - tap.offset * step;
            const float* after = values + i + tap.offset * step;
            const Floats weight = all_floats(tap.weight);
            const auto weighed = [&](std::size_t which) HWY_ATTR {
                const std::size_t at = which * count;
                return hn::Mul(weight, hn::Add(hn::LoadU(tag, before + at), hn::LoadU(tag, after + at)));
            };
            first = hn::Add(first, weighed(0));
            second = hn::Add(second, weighed(1));
            third = hn::Add(third, weighed(2));
            fourth = hn::Add(fourth, weighed(3));
        }
        hn::StoreU(first, tag, &sums[i]);
        hn::StoreU(second, tag, &sums[i + count]);
        hn::StoreU(third, tag, &sums[i + 2 * count]);
        hn::StoreU(fourth, tag, &sums[i + 3 * count]);
    }
}

/// Inlined, GCC would merge two rows' loops into one that it cannot vectorise.
HWY_NOINLINE void slide_one_row(double* HWY_RESTRICT sums, const float* above, const float* leaving,
                                const float* entering, float edge_weight, float share, float* HWY_RESTRICT means) {
    for (int x = 0; x < strip_width; ++x) {
        means[x] = (static_cast<float>(sums[x]) + edge_weight * (above[x] + entering[x])) * share;
        sums[x] += static_cast<double>(entering[x]) - leaving[x];
    }
}

/// A running sum, so any size costs the same. It is in doubles, as floats would drift.
void slide_box(const float* values, int length, float size, float* means) {
    const double radius = (size - 1.0) / 2;
    const int whole = static_cast<int>(std::min<double>(radius, length));
    const auto edge_weight = static_cast<float>(radius - std::floor(radius));
    const float share = 1 / size;
    static constexpr std::array<float, strip_width> clear{};
    const auto row = [&](int y) {
        return y >= 0 && y < length ? values + std::ptrdiff_t{y} * strip_width : clear.data();
    };

    alignas(cache_line) std::array<double, strip_width> sums{};
    for (int y = 0; y <= whole; ++y) slide_one_row(sums.data(), clear.data(), clear.data(), row(y), 0, 0, means);
    for (int y = 0; y < length; ++y, means += strip_width) {
        slide_one_row(sums.data(), row(y - whole - 1), row(y - whole), row(y + whole + 1), edge_weight, share, means);
    }
}

void copy_strip(const Plane& plane, int left, float* strip) {
    const Plane from = plane;
    for (int y = 0; y < from.height; ++y, strip += strip_width) {
        prefetch_strip(from, left, y);
        const float* row = from.row(y) + left;
        for (int x = 0; x < strip_width; x += lanes())
            hn::StoreU(hn::LoadU(FloatTag{}, row + x), FloatTag{}, strip + x);
    }
}

/// Of four rows of four values.
HWY_INLINE void transpose_tile(const float* from, std::size_t from_stride, float* to, std::size_t to_stride) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < 16; ++i) to[i / 4 * to_stride + i % 4] = from[i % 4 * from_stride + i / 4];
#else
    const hn::FixedTag<float, 4> tag;
    const auto row = [&](std::size_t which) HWY_ATTR { return hn::LoadU(tag, from + which * from_stride); };
    const auto even_left = hn::InterleaveLower(tag, row(0), row(2));
    const auto odd_left = hn::InterleaveLower(tag, row(1), row(3));
    const auto even_right = hn::InterleaveUpper(tag, row(0), row(2));
    const auto odd_right = hn::InterleaveUpper(tag, row(1), row(3));
    hn::StoreU(hn::InterleaveLower(tag, even_left, odd_left), tag, to);
    hn::StoreU(hn::InterleaveUpper(tag, even_left, odd_left), tag, to + to_stride);
    hn::StoreU(hn::InterleaveLower(tag, even_right, odd_right), tag, to + 2 * to_stride);
    hn::StoreU(hn::InterleaveUpper(tag, even_right, odd_right), tag, to + 3 * to_stride);
#endif
}

/// Takes `size.height` rows of `size.width` values, both rounded up to whole tiles.
void transpose(const float* from, std::size_t from_stride, Size size, float* to, std::size_t to_stride) {
    // Works in square blocks, so that each cache line of the source and the destination is used fully before it is
    // evicted.
    for (int top = 0; top < size.height; top += strip_width) {
        for (int left = 0; left < size.width; left += strip_width) {
            const int right = std::min(left + strip_width, size.width);
            const int bottom = std::min(top + strip_width, size.height);
            for (int y = top; y < bottom; y += 4) {
                for (int x = left; x < right; x += 4)
                    transpose_tile(from + y * from_stride + x, from_stride, to + x * to_stride + y, to_stride);
            }
        }
    }
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(split);
HWY_EXPORT(join);
HWY_EXPORT(blend_planes);
HWY_EXPORT(sum_blocks);
HWY_EXPORT(slide_box);
HWY_EXPORT(copy_strip);
HWY_EXPORT(transpose);

void split_row(const Pixel* pixels, const Planes& planes, int y) { HWY_DYNAMIC_DISPATCH(split)(pixels, planes, y); }
void join_row(const Planes& planes, int y, Pixel* pixels) { HWY_DYNAMIC_DISPATCH(join)(planes, y, pixels); }

void blend_row(const Planes& planes, int y, Blend blend, Pixel* pixels) {
    HWY_DYNAMIC_DISPATCH(blend_planes)(planes, y, blend, pixels);
}

void sum_taps(const float* values, float middle, std::span<const Tap> taps, std::ptrdiff_t step,
              std::span<float> sums) {
    HWY_DYNAMIC_DISPATCH(sum_blocks)(values, middle, taps, step, sums);
}

void box_means(const float* values, int length, float size, float* means) {
    HWY_DYNAMIC_DISPATCH(slide_box)(values, length, size, means);
}

void columns_to_strip(const Plane& plane, int left, float* strip) {
    HWY_DYNAMIC_DISPATCH(copy_strip)(plane, left, strip);
}

void rows_to_strip(const Plane& plane, int top, float* strip) {
    const Size size{plane.width, std::min(strip_width, plane.height - top)};
    HWY_DYNAMIC_DISPATCH(transpose)(plane.row(top), plane.stride(), size, strip, strip_width);
}

void strip_to_rows(const float* strip, const Plane& plane, int top) {
    const Size size{std::min(strip_width, plane.height - top), plane.width};
    HWY_DYNAMIC_DISPATCH(transpose)(strip, strip_width, size, plane.row(top), plane.stride());
}

}  // namespace kineo::detail
#endif

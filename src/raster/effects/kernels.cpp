#include "raster/effects/kernels.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/effects/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/pixel_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

using Channels = std::array<const float*, 4>;

void sum_blocks(const float* values, std::span<const effects::Tap> taps, std::ptrdiff_t step, std::span<float> sums) {
    const FloatTag tag;
    const std::size_t lanes = hn::Lanes(tag);
    // Four sums at once hide the latency of adding.
    for (std::size_t i = 0; i < sums.size(); i += 4 * lanes) {
        Floats first = hn::Zero(tag);
        Floats second = first;
        Floats third = first;
        Floats fourth = first;
        for (const effects::Tap& tap : taps) {
            const float* from = values + i + tap.offset * step;
            const Floats weight = all_floats(tap.weight);
            first = hn::Add(first, hn::Mul(weight, hn::LoadU(tag, from)));
            second = hn::Add(second, hn::Mul(weight, hn::LoadU(tag, from + lanes)));
            third = hn::Add(third, hn::Mul(weight, hn::LoadU(tag, from + 2 * lanes)));
            fourth = hn::Add(fourth, hn::Mul(weight, hn::LoadU(tag, from + 3 * lanes)));
        }
        hn::StoreU(first, tag, &sums[i]);
        hn::StoreU(second, tag, &sums[i + lanes]);
        hn::StoreU(third, tag, &sums[i + 2 * lanes]);
        hn::StoreU(fourth, tag, &sums[i + 3 * lanes]);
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

/// Runs on to the end of a vector.
HWY_FLATTEN void blend_span(Blend blend, Channels source, int count, Pixel* target) {
    for (int x = 0; x < count; x += static_cast<int>(hn::Lanes(PixelTag{}))) {
        hn::StoreU(blended(blend, source, x, hn::LoadU(PixelTag{}, target + x)), PixelTag{}, target + x);
    }
}

void blend_rows(const Planes& planes, Blend blend, Canvas& target, int left, int top) {
    constexpr int most_lanes = 16;
    const int rest = planes[0].width % most_lanes;
    const int whole = planes[0].width - rest;
    // Planes have no padding, so the end of each row is copied in front of clear pixels, which change nothing.
    std::array<std::array<float, most_lanes>, 4> ends{};
    for (int y = 0; y < planes[0].height; ++y) {
        Pixel* under = &target.row(top + y)[left];
        const Channels row{planes[0].row(y), planes[1].row(y), planes[2].row(y), planes[3].row(y)};
        blend_span(blend, row, whole, under);
        for (std::size_t c = 0; c < 4; ++c) std::copy_n(row[c] + whole, rest, ends[c].begin());
        blend_span(blend, {ends[0].data(), ends[1].data(), ends[2].data(), ends[3].data()}, rest, under + whole);
    }
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(sum_blocks);
HWY_EXPORT(blend_rows);

void effects::sum_taps(const float* values, std::span<const Tap> taps, std::ptrdiff_t step, std::span<float> sums) {
    HWY_DYNAMIC_DISPATCH(sum_blocks)(values, taps, step, sums);
}

void effects::blend_planes(const Planes& planes, Blend blend, Canvas& target, int left, int top) {
    HWY_DYNAMIC_DISPATCH(blend_rows)(planes, blend, target, left, top);
}

}  // namespace kineo::detail
#endif

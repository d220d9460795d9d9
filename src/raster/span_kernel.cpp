#include "raster/span_kernel.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/span_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/pixel_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

/// A row is drawn this many pixels at a time: sampled into a buffer, coloured there, then blended.
constexpr int chunk_length = 256;
using Chunk = std::array<Pixel, chunk_length + 16>;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(PixelTag{})); }

/// Texel coordinates along a chunk, counted from the region's first texel so that floats hold them finely.
struct Ramp {
    float start = 0;
    float step = 0;
    float last = 0;

    Ramp(const TexelAxis& axis, double at_start)
        : start{static_cast<float>(at_start - axis.texels.first)},
          step{static_cast<float>(std::clamp(axis.per_x, -1e9, 1e9))},
          last{static_cast<float>(axis.texels.size() - 1)} {}

    [[nodiscard]] HWY_INLINE Floats at(Floats offsets) const {
        return clamp_to(hn::Add(all_floats(start), hn::Mul(offsets, all_floats(step))), all_floats(last));
    }
};

struct Texels {
    const Pixel* first;  ///< The region's.
    std::int32_t stride;
};

void sample_nearest(Texels texels, Ramp u, Ramp v, int count, Pixel* HWY_RESTRICT out) {
    Floats offsets = hn::Iota(FloatTag{}, 0);
    for (int i = 0; i < count; i += lanes()) {
        const Ints row = hn::Mul(hn::ConvertTo(IntTag{}, v.at(offsets)), hn::Set(IntTag{}, texels.stride));
        const Ints at = hn::Add(row, hn::ConvertTo(IntTag{}, u.at(offsets)));
        hn::StoreU(hn::GatherIndex(PixelTag{}, texels.first, at), PixelTag{}, out + i);
        offsets = hn::Add(offsets, all_floats(static_cast<float>(lanes())));
    }
}

void sample_bilinear(Texels texels, Ramp u, Ramp v, int count, Pixel* HWY_RESTRICT out) {
    const auto in_256ths = [](Floats at) HWY_ATTR {
        return hn::BitCast(PixelTag{},
                           hn::ConvertTo(IntTag{}, hn::Add(hn::Mul(at, all_floats(256)), all_floats(0.5F))));
    };
    const auto fetch = [&](Pixels at)
                           HWY_ATTR { return hn::GatherIndex(PixelTag{}, texels.first, hn::BitCast(IntTag{}, at)); };
    const Pixels stride = all_pixels(static_cast<Pixel>(texels.stride));
    Floats offsets = hn::Iota(FloatTag{}, 0);
    for (int i = 0; i < count; i += lanes()) {
        const Pixels x = in_256ths(u.at(offsets));
        const Pixels y = in_256ths(v.at(offsets));
        const Pixels right = hn::And(x, all_pixels(0xFF));
        const Pixels below = hn::And(y, all_pixels(0xFF));
        const Pixels both = hn::ShiftRight<8>(hn::Add(hn::Mul(right, below), all_pixels(128)));
        // On the region's last column or row the next has no weight. Beside it is padding, but below may be nothing.
        const Pixels top = hn::Add(hn::Mul(hn::ShiftRight<8>(y), stride), hn::ShiftRight<8>(x));
        const Pixels bottom = hn::Add(top, hn::IfThenZeroElse(hn::Eq(below, all_pixels(0)), stride));

        Pixels rb = all_pixels(0x0080'0080);
        Pixels ga = rb;
        const auto weigh = [&](Pixels at, Pixels weight) HWY_ATTR {
            const Pixels texel = fetch(at);
            rb = hn::Add(rb, hn::Mul(red_blue(texel), weight));
            ga = hn::Add(ga, hn::Mul(green_alpha(texel), weight));
        };
        weigh(top, hn::Sub(hn::Add(all_pixels(256), both), hn::Add(right, below)));
        weigh(hn::Add(top, all_pixels(1)), hn::Sub(right, both));
        weigh(bottom, hn::Sub(below, both));
        weigh(hn::Add(bottom, all_pixels(1)), both);
        hn::StoreU(from_high_bytes(rb, ga), PixelTag{}, out + i);
        offsets = hn::Add(offsets, all_floats(static_cast<float>(lanes())));
    }
}

/// Stores `function(source, target)` over the target. Lanes past `count` get a clear source.
template <class Function>
HWY_INLINE void combine(const Pixel* source, int count, Pixel* target, Function function) {
    const auto apply = [&](Pixels from, int i) HWY_ATTR {
        hn::StoreU(function(from, hn::LoadU(PixelTag{}, target + i), i), PixelTag{}, target + i);
    };
    int i = 0;
    for (; i + lanes() <= count; i += lanes()) apply(hn::LoadU(PixelTag{}, source + i), i);
    if (i < count) apply(hn::IfThenElseZero(hn::FirstN(PixelTag{}, count - i), hn::LoadU(PixelTag{}, source + i)), i);
}

void shade(const Pixel* source, int count, const Shading& shading, Chunk& chunk, Pixel* target) {
    const auto recolor = [&](auto function) HWY_ATTR {
        for (int i = 0; i < count; i += lanes())
            hn::StoreU(function(hn::LoadU(PixelTag{}, source + i)), PixelTag{}, &chunk[i]);
        source = chunk.data();
    };
    if (shading.color != nullptr)
        recolor([&](Pixels pixels) HWY_ATTR { return transform_color(pixels, *shading.color); });
    if (shading.tint != white) {
        recolor([factor = premultiplied(shading.tint)](Pixels pixels) HWY_ATTR { return multiply(pixels, factor); });
    }
    if (shading.blend == Blend::normal) {
        combine(source, count, target,
                [](Pixels from, Pixels under, int) HWY_ATTR { return source_over(from, under); });
    } else {
        combine(source, count, target,
                [&](Pixels from, Pixels under, int) HWY_ATTR { return blend_pixels(shading.blend, from, under); });
    }
}

void fill(const QuadSetup& quad, const Canvas& texture, const Shading& shading, Canvas& target) {
    const TexelAxis& u = quad.u;
    const TexelAxis& v = quad.v;
    const Texels texels{&texture.row(v.texels.first)[u.texels.first], static_cast<std::int32_t>(texture.stride())};
    const bool is_copy = quad.is_copy();
    Chunk chunk;
    for (int y = quad.rows.first; y < quad.rows.end; ++y) {
        const Interval span = quad.span(y);
        for (int x = span.first; x < span.end; x += chunk_length) {
            const int count = std::min(chunk_length, span.end - x);
            const Pixel* source = chunk.data();
            if (is_copy) {
                source = &texture.row(static_cast<int>(v.at(x, y)))[static_cast<std::size_t>(u.at(x, y))];
            } else if (shading.sampling == Sampling::nearest) {
                const double at_x = x + tie_break;
                const double at_y = y + tie_break;
                sample_nearest(texels, {u, u.at(at_x, at_y)}, {v, v.at(at_x, at_y)}, count, chunk.data());
            } else {
                sample_bilinear(texels, {u, u.at(x, y) - 0.5}, {v, v.at(x, y) - 0.5}, count, chunk.data());
            }
            shade(source, count, shading, chunk, &target.row(y)[x]);
        }
    }
}

void mix_masked(const Pixel* content, const Pixel* mask, Pixel* target, int count) {
    combine(mask, count, target, [&](Pixels coverage, Pixels under, int i) HWY_ATTR {
        return mix(under, hn::LoadU(PixelTag{}, content + i), alpha_of(coverage));
    });
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(fill);
HWY_EXPORT(mix_masked);

void fill_quad(const QuadSetup& quad, const Canvas& texture, const Shading& shading, Canvas& target) {
    HWY_DYNAMIC_DISPATCH(fill)(quad, texture, shading, target);
}

void mix_by_mask(const Pixel* content, const Pixel* mask, Pixel* target, int count) {
    HWY_DYNAMIC_DISPATCH(mix_masked)(content, mask, target, count);
}

}  // namespace kineo::detail
#endif

#include "render/cpu/span_kernel.hpp"

#include <hwy/cache_control.h>

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/span_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "render/cpu/texel_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

/// Texel coordinates are recomputed in doubles every this many pixels of a row, so that float error cannot build up.
constexpr int segment_length = 256;

HWY_INLINE Pixels load(const Pixel* from) { return hn::LoadU(PixelTag{}, from); }
HWY_INLINE void store(Pixels pixels, Pixel* to) { hn::StoreU(pixels, PixelTag{}, to); }
HWY_INLINE Pixels first_of(Pixels pixels, int count) {
    return hn::IfThenElseZero(hn::FirstN(PixelTag{}, count), pixels);
}

/// A texel coordinate in 256ths, counted from the region's first texel to keep float precision.
class TexelStepper {
public:
    TexelStepper(const TexelAxis& axis, Sampling sampling)
        : per_x_{axis.per_x * 256},
          per_y_{axis.per_y * 256},
          step_{static_cast<float>(per_x_)},
          last_{static_cast<float>(std::min(axis.texels.size() - 1, max_texel) * 256)} {
        // Bilinear weights count from the centres of texels, and are rounded.
        const double texels =
            sampling == Sampling::nearest ? axis.at(tie_break, tie_break) : axis.at(0, 0) - 0.5 + 0.5 / 256;
        at_origin_ = (texels - axis.texels.first) * 256;
    }

    [[nodiscard]] HWY_INLINE Floats start(int x, int y) const {
        return all_floats(static_cast<float>(at_origin_ + per_x_ * x + per_y_ * y));
    }
    /// At `offsets` pixels to the right of a start.
    [[nodiscard]] HWY_INLINE Pixels at(Floats start, Floats offsets) const {
        const Floats inside = clamp_to(hn::Add(start, hn::Mul(offsets, all_floats(step_))), all_floats(last_));
        return hn::BitCast(PixelTag{}, hn::ConvertTo(IntTag{}, inside));
    }

private:
    static constexpr int max_texel = (1 << 23) - 1;  ///< The largest whose 256ths fit in 31 bits.

    double at_origin_ = 0;
    double per_x_;
    double per_y_;
    float step_;
    float last_;
};

/// A buffer of pixels from as many rows as fit. Each stage of shading is then one long loop, not a short one for each
/// row of a sprite.
struct Chunk {
    static constexpr int capacity = 2 * segment_length;
    using Lanes = std::array<Pixel, capacity>;

    alignas(64) Lanes xs;  ///< In 256ths of a texel.
    Lanes ys;
    Lanes texels;  ///< The index of each pixel's, and then its colour.
    Lanes tints;   ///< Only for a gradient.
    /// Both are set at the first lane of each vector.
    std::array<Pixel*, capacity> targets;
    std::array<int, capacity> left_in_span;
    int length = 0;

    /// Calls `fill(at, offset)` for each vector of a segment, with its index in the chunk and in the segment.
    template <class Fill>
    HWY_INLINE void add(Pixel* target, int count, Fill fill) {
        int at = length;
        for (int i = 0; i < count; i += lanes(), at += lanes()) {
            fill(at, i);
            targets[at] = target + i;
            hwy::Prefetch(target + i);
            left_in_span[at] = count - i;
        }
        length = at;
    }

    template <class ColorAt>
    HWY_INLINE void set_colors(ColorAt color_at) {
        for (int at = 0, end = length; at < end; at += lanes()) store(color_at(at), &texels[at]);
    }

    /// Lanes past the end of a span get a clear source.
    template <class Function>
    HWY_INLINE void blend(Function function) const {
        for (int at = 0, end = length; at < end; at += lanes()) {
            Pixel* target = targets[at];
            store(function(first_of(load(&texels[at]), left_in_span[at]), load(target)), target);
        }
    }
};

HWY_NOINLINE HWY_FLATTEN void sample(const Bitmap& region, Sampling sampling, Chunk& chunk) {
    const Pixel* top = region.first;
    if (sampling == Sampling::nearest) {
        return chunk.set_colors([&](int at) HWY_ATTR { return texels_at(top, &chunk.texels[at]); });
    }
    const Pixel* bottom = region.row(1);
    chunk.set_colors([&](int at) HWY_ATTR {
        return bilinear(top, bottom, &chunk.texels[at], load(&chunk.xs[at]), load(&chunk.ys[at]));
    });
}

HWY_NOINLINE HWY_FLATTEN void shade(const Shading& shading, Chunk& chunk) {
    if (shading.color != nullptr) {
        const ColorTransform color = *shading.color;
        chunk.set_colors([&](int at) HWY_ATTR { return transform_color(load(&chunk.texels[at]), color); });
    }
    if (shading.tint != white) {
        const Pixels tint = all_pixels(premultiplied(shading.tint));
        chunk.set_colors([&](int at) HWY_ATTR { return multiply(load(&chunk.texels[at]), tint); });
    }
    if (shading.gradient != nullptr)
        chunk.set_colors([&](int at) HWY_ATTR { return multiply(load(&chunk.texels[at]), load(&chunk.tints[at])); });
    if (shading.blend == Blend::normal) {
        chunk.blend([](Pixels source, Pixels under) HWY_ATTR { return source_over(source, under); });
    } else {
        chunk.blend([blend = shading.blend](Pixels source, Pixels under) HWY_ATTR {
            return hn::AllTrue(PixelTag{}, hn::Eq(source, all_pixels(0))) ? under : blend_pixels(blend, source, under);
        });
    }
}

/// Calls `add(x, y, count)` to put each segment of the quad in the chunk, and `finish()` to draw a full chunk.
template <class Add, class Finish>
HWY_INLINE void for_each_segment(const QuadSetup& quad, Interval rows, Chunk& chunk, Add add, Finish finish) {
    for (int y = rows.first; y < rows.end; ++y) {
        const Interval span = quad.span(y);
        for (int x = span.first; x < span.end; x += segment_length) {
            const int count = std::min(segment_length, span.end - x);
            if (chunk.length + count > Chunk::capacity) {
                finish();
                chunk.length = 0;
            }
            add(x, y, count);
        }
    }
    finish();
}

/// At `offsets` pixels to the right of (x, y).
HWY_INLINE Pixels gradient_at(const Gradient& gradient, int x, int y, Floats offsets) {
    const auto value = [&](int which) HWY_ATTR {
        // A sliver can be so steep that a float would overflow.
        const auto step = static_cast<float>(std::clamp(gradient[which].per_x, -1.0, 1.0));
        const auto start = static_cast<float>(std::clamp(gradient[which].at(x, y), 0.0, 1.0));
        return hn::Add(all_floats(start), hn::Mul(offsets, all_floats(step)));
    };
    return from_unit_channels(clamp_to(value(3), all_floats(1)), value);
}

template <bool HasGradient>
HWY_FLATTEN void fill_sampled(const TexturedQuad& quad, Interval rows, Bitmap target) {
    const TexelStepper u{quad.setup.u, quad.shading.sampling};
    const TexelStepper v{quad.setup.v, quad.shading.sampling};
    const Bitmap region = quad.texture.part(quad.setup.u.texels.first, quad.setup.v.texels.first, {});
    const Pixels stride = all_pixels(static_cast<Pixel>(region.stride));
    Chunk chunk;
    const auto locate = [&](int x, int y, int count) HWY_ATTR {
        const Floats u_start = u.start(x, y);
        const Floats v_start = v.start(x, y);
        Floats offsets = hn::Iota(FloatTag{}, 0);
        chunk.add(target.row(y) + x, count, [&](int at, int) HWY_ATTR {
            const Pixels across = u.at(u_start, offsets);
            const Pixels down = v.at(v_start, offsets);
            store(across, &chunk.xs[at]);
            store(down, &chunk.ys[at]);
            store(hn::Add(hn::Mul(hn::ShiftRight<8>(down), stride), hn::ShiftRight<8>(across)), &chunk.texels[at]);
            if constexpr (HasGradient) store(gradient_at(*quad.shading.gradient, x, y, offsets), &chunk.tints[at]);
            offsets = hn::Add(offsets, all_floats(static_cast<float>(lanes())));
        });
    };
    for_each_segment(quad.setup, rows, chunk, locate, [&]() HWY_ATTR {
        sample(region, quad.shading.sampling, chunk);
        shade(quad.shading, chunk);
    });
}

HWY_INLINE const Pixel* texel_under(const TexturedQuad& quad, int x, int y) {
    return quad.texture.row(static_cast<int>(quad.setup.v.at(x, y))) + static_cast<int>(quad.setup.u.at(x, y));
}

HWY_FLATTEN void fill_copied(const TexturedQuad& quad, Interval rows, Bitmap target) {
    Chunk chunk;
    const auto copy = [&](int x, int y, int count) HWY_ATTR {
        const Pixel* source = texel_under(quad, x, y);
        chunk.add(target.row(y) + x, count,
                  [&](int at, int i) HWY_ATTR { store(load(source + i), &chunk.texels[at]); });
    };
    for_each_segment(quad.setup, rows, chunk, copy, [&]() HWY_ATTR { shade(quad.shading, chunk); });
}

/// Stores `function(source, under, offset)` over each vector of the target. Lanes past `count` get a clear source.
template <class Function>
HWY_INLINE void combine(const Pixel* source, int count, Pixel* target, Function function) {
    int i = 0;
    for (; i + lanes() <= count; i += lanes()) store(function(load(source + i), load(target + i), i), target + i);
    if (i < count) store(function(first_of(load(source + i), count - i), load(target + i), i), target + i);
}

/// An unscaled quad with no colour change and normal blend needs no chunk, and all its spans are the same.
HWY_FLATTEN void blit(const TexturedQuad& quad, Interval rows, Bitmap target) {
    const Interval span = quad.setup.span(rows.first);
    if (span.size() <= 0) return;
    const Pixel* source = texel_under(quad, span.first, rows.first);
    const std::size_t stride = quad.texture.stride;
    for (int y = rows.first; y < rows.end; ++y, source += stride) {
        combine(source, span.size(), target.row(y) + span.first,
                [](Pixels over, Pixels under, int) HWY_ATTR { return source_over(over, under); });
    }
}

void fill(const TexturedQuad& quad, Interval rows, const Bitmap& target) {
    const Shading& shading = quad.shading;
    if (shading.gradient != nullptr) return fill_sampled<true>(quad, rows, target);
    if (!quad.setup.is_copy()) return fill_sampled<false>(quad, rows, target);
    const bool is_plain = shading.color == nullptr && shading.tint == white && shading.blend == Blend::normal;
    if (is_plain) return blit(quad, rows, target);
    fill_copied(quad, rows, target);
}

void mix_masked(const Pixel* content, const Pixel* mask, Pixel* target, int count) {
    combine(mask, count, target,
            [&](Pixels coverage, Pixels under, int i) HWY_ATTR { return mix(under, load(content + i), coverage); });
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(fill);
HWY_EXPORT(mix_masked);

void fill_quad(const TexturedQuad& quad, Interval rows, const Bitmap& target) {
    HWY_DYNAMIC_DISPATCH(fill)(quad, rows, target);
}

void mix_by_mask(const Pixel* content, const Pixel* mask, Pixel* target, int count) {
    HWY_DYNAMIC_DISPATCH(mix_masked)(content, mask, target, count);
}

}  // namespace kineo::detail
#endif

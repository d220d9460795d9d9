// Arithmetic on vectors of pixels. Compiled once for each Highway target, hence the guard that toggles.
#if defined(KINEO_RASTER_PIXEL_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEO_RASTER_PIXEL_OPS_INL
#undef KINEO_RASTER_PIXEL_OPS_INL
#else
#define KINEO_RASTER_PIXEL_OPS_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "render/cpu/pixel.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using PixelTag = hn::CappedTag<Pixel, max_lanes>;
using IntTag = hn::RebindToSigned<PixelTag>;
using FloatTag = hn::Rebind<float, PixelTag>;
using Pixels = hn::Vec<PixelTag>;
using Ints = hn::Vec<IntTag>;
using Floats = hn::Vec<FloatTag>;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(PixelTag{})); }
HWY_INLINE Pixels all_pixels(Pixel value) { return hn::Set(PixelTag{}, value); }
HWY_INLINE Floats all_floats(float value) { return hn::Set(FloatTag{}, value); }
HWY_INLINE Pixels alpha_of(Pixels pixels) { return hn::ShiftRight<24>(pixels); }

// Two channels at a time are held in the 16-bit halves of a lane, so that multiplying by a byte cannot overflow.
#if HWY_TARGET == HWY_SCALAR
// Here a vector is one lane, which cannot be viewed as two.
HWY_INLINE Pixels high_bytes(Pixels halves) { return hn::And(hn::ShiftRight<8>(halves), all_pixels(0x00FF'00FF)); }
HWY_INLINE Pixels multiply_halves(Pixels a, Pixels b) {
    const Pixels low = all_pixels(0xFFFF);
    return hn::Or(hn::Mul(hn::And(a, low), hn::And(b, low)), hn::Mul(hn::AndNot(low, a), hn::ShiftRight<16>(b)));
}
HWY_INLINE Pixels over_255(Pixels products) {
    const Pixels rounded = hn::Add(products, all_pixels(0x0080'0080));
    return high_bytes(hn::Add(rounded, high_bytes(rounded)));
}
template <int which>
HWY_INLINE Pixels in_both_halves(Pixels pixels) {
    return hn::Mul(hn::And(hn::ShiftRight<8 * which>(pixels), all_pixels(0xFF)), all_pixels(0x0001'0001));
}
#else
using HalfTag = hn::Repartition<std::uint16_t, PixelTag>;
HWY_INLINE hn::Vec<HalfTag> as_halves(Pixels pixels) { return hn::BitCast(HalfTag{}, pixels); }

HWY_INLINE Pixels high_bytes(Pixels halves) { return hn::BitCast(PixelTag{}, hn::ShiftRight<8>(as_halves(halves))); }
HWY_INLINE Pixels multiply_halves(Pixels a, Pixels b) {
    return hn::BitCast(PixelTag{}, hn::Mul(as_halves(a), as_halves(b)));
}
/// Divides each half by 255, with rounding.
HWY_INLINE Pixels over_255(Pixels products) {
    const Pixels rounded = hn::Add(products, all_pixels(0x0080'0080));
    return hn::BitCast(PixelTag{}, hn::MulHigh(as_halves(rounded), hn::Set(HalfTag{}, 257)));
}
/// Copies byte `which` of each lane into both of its halves.
template <int which>
HWY_INLINE Pixels in_both_halves(Pixels pixels) {
    constexpr auto pick = [](Pixel lane) { return 0x8000'8000 + (4 * lane + which) * 0x0001'0001; };
    alignas(16) static constexpr std::array<Pixel, 4> picks{pick(0), pick(1), pick(2), pick(3)};
    return hn::TableLookupBytesOr0(pixels, hn::LoadDup128(PixelTag{}, picks.data()));
}
#endif

HWY_INLINE Pixels red_blue(Pixels pixels) { return hn::And(pixels, all_pixels(0x00FF'00FF)); }
HWY_INLINE Pixels green_alpha(Pixels pixels) { return high_bytes(pixels); }

/// Packs channels that have been multiplied by a byte back into pixels.
HWY_INLINE Pixels from_products(Pixels rb, Pixels ga) { return hn::Or(over_255(rb), hn::ShiftLeft<8>(over_255(ga))); }

HWY_INLINE Pixels source_over(Pixels source, Pixels under) {
    const Pixels rest = in_both_halves<3>(hn::Not(source));
    return hn::Add(source,
                   from_products(multiply_halves(red_blue(under), rest), multiply_halves(green_alpha(under), rest)));
}

/// Interpolates by the alpha of `by`.
HWY_INLINE Pixels mix(Pixels from, Pixels to, Pixels by) {
    const Pixels amount = in_both_halves<3>(by);
    const Pixels rest = in_both_halves<3>(hn::Not(by));
    return from_products(hn::Add(multiply_halves(red_blue(from), rest), multiply_halves(red_blue(to), amount)),
                         hn::Add(multiply_halves(green_alpha(from), rest), multiply_halves(green_alpha(to), amount)));
}

HWY_INLINE Pixels multiply(Pixels a, Pixels b) {
    return from_products(multiply_halves(red_blue(a), red_blue(b)), multiply_halves(green_alpha(a), green_alpha(b)));
}

HWY_INLINE Floats float_channel(Pixels pixels, int which) {
    const Pixels bytes = hn::And(hn::ShiftRightSame(pixels, 8 * which), all_pixels(0xFF));
    return hn::ConvertTo(FloatTag{}, hn::BitCast(IntTag{}, bytes));
}

/// A channel in 0..1.
HWY_INLINE Floats unit_channel(Pixels pixels, int which) {
    return hn::Mul(float_channel(pixels, which), all_floats(1.0F / 255));
}

HWY_INLINE Floats clamp_to(Floats value, Floats high) { return hn::Min(hn::Max(value, all_floats(0)), high); }

/// Pixels of `alpha`, in 0..1, whose other channels `color(which)` gives; those are clamped to the alpha.
template <class ColorOf>
HWY_INLINE Pixels from_unit_channels(Floats alpha, ColorOf color) {
    const auto byte = [](Floats value) HWY_ATTR {
        return hn::BitCast(PixelTag{},
                           hn::ConvertTo(IntTag{}, hn::Add(hn::Mul(value, all_floats(255)), all_floats(0.5F))));
    };
    Pixels pixels = hn::ShiftLeft<24>(byte(alpha));
    for (int which = 0; which < 3; ++which) {
        pixels = hn::Or(pixels, hn::ShiftLeftSame(byte(clamp_to(color(which), alpha)), 8 * which));
    }
    return pixels;
}

/// Clear pixels stay clear, and a channel that comes to NaN is 0.
HWY_INLINE Pixels transform_color(Pixels pixels, const ColorTransform& color) {
    const auto transformed = [&](Floats straight, int which) HWY_ATTR {
        const Floats value = hn::Add(hn::Mul(straight, all_floats(color.mul[which])), all_floats(color.add[which]));
        // Targets differ in what `Max` makes of NaN.
        return hn::IfThenElseZero(hn::Gt(value, all_floats(0)), hn::Min(value, all_floats(1)));
    };
    const Floats alpha = unit_channel(pixels, 3);
    const Floats inverse = hn::Div(all_floats(1), hn::Max(alpha, all_floats(1.0F / 255)));
    const Floats new_alpha = hn::IfThenElseZero(hn::Gt(alpha, all_floats(0)), transformed(alpha, 3));
    return from_unit_channels(new_alpha, [&](int which) HWY_ATTR {
        return hn::Mul(transformed(hn::Mul(unit_channel(pixels, which), inverse), which), new_alpha);
    });
}

/// One premultiplied colour channel: `s` and `sa` are the source's, `d` and `da` those under it.
HWY_INLINE Floats blend_channel(Blend blend, Floats s, Floats sa, Floats d, Floats da) {
    const Floats one = all_floats(1);
    const Floats apart = hn::Add(hn::Mul(s, hn::Sub(one, da)), hn::Mul(d, hn::Sub(one, sa)));
    const Floats product = hn::Mul(s, d);
    const auto hard_light = [&](Floats value, Floats alpha) HWY_ATTR {
        const Floats inverted = hn::Mul(hn::Sub(da, d), hn::Sub(sa, s));
        return hn::Add(apart, hn::IfThenElse(hn::Le(hn::Add(value, value), alpha), hn::Add(product, product),
                                             hn::Sub(hn::Mul(sa, da), hn::Add(inverted, inverted))));
    };
    switch (blend) {
        case Blend::add: return hn::Add(d, s);
        case Blend::subtract: return hn::Sub(d, s);
        case Blend::multiply: return hn::Add(apart, product);
        case Blend::screen: return hn::Sub(hn::Add(s, d), product);
        case Blend::darken: return hn::Add(apart, hn::Min(hn::Mul(s, da), hn::Mul(d, sa)));
        case Blend::lighten: return hn::Add(apart, hn::Max(hn::Mul(s, da), hn::Mul(d, sa)));
        case Blend::difference: return hn::Add(apart, hn::Abs(hn::Sub(hn::Mul(s, da), hn::Mul(d, sa))));
        case Blend::invert: return hn::Add(apart, hn::Mul(sa, hn::Sub(da, d)));
        case Blend::overlay: return hard_light(d, da);
        case Blend::hardlight: return hard_light(s, sa);
        default: return hn::Add(s, hn::Mul(d, hn::Sub(one, sa)));
    }
}

/// In every mode, a transparent source leaves the destination unchanged.
HWY_INLINE Pixels blend_pixels(Blend blend, Pixels source, Pixels under) {
    const Pixels clear = all_pixels(0);
    if (blend == Blend::erase) return mix(under, clear, source);
    if (blend == Blend::alpha) return hn::IfThenElse(hn::Eq(alpha_of(source), clear), under, mix(clear, under, source));
    const Floats sa = unit_channel(source, 3);
    const Floats da = unit_channel(under, 3);
    return from_unit_channels(hn::Sub(hn::Add(sa, da), hn::Mul(sa, da)), [&](int which) HWY_ATTR {
        return blend_channel(blend, unit_channel(source, which), sa, unit_channel(under, which), da);
    });
}

}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

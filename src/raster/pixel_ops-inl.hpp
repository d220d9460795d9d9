// Arithmetic on vectors of pixels. Compiled once for each Highway target, hence the guard that toggles.
#if defined(KINEO_RASTER_PIXEL_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEO_RASTER_PIXEL_OPS_INL
#undef KINEO_RASTER_PIXEL_OPS_INL
#else
#define KINEO_RASTER_PIXEL_OPS_INL
#endif

#include <hwy/highway.h>

#include "raster/pixel.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// No more lanes than a canvas pads its rows with.
using PixelTag = hn::CappedTag<Pixel, 16>;
using IntTag = hn::RebindToSigned<PixelTag>;
using FloatTag = hn::Rebind<float, PixelTag>;
using Pixels = hn::Vec<PixelTag>;
using Ints = hn::Vec<IntTag>;
using Floats = hn::Vec<FloatTag>;

HWY_INLINE Pixels all_pixels(Pixel value) { return hn::Set(PixelTag{}, value); }
HWY_INLINE Floats all_floats(float value) { return hn::Set(FloatTag{}, value); }
HWY_INLINE Pixels alpha_of(Pixels pixels) { return hn::ShiftRight<24>(pixels); }

// Two channels at a time sit in the halves of a lane, where a product with a byte has room.
HWY_INLINE Pixels red_blue(Pixels pixels) { return hn::And(pixels, all_pixels(0x00FF'00FF)); }
HWY_INLINE Pixels green_alpha(Pixels pixels) { return red_blue(hn::ShiftRight<8>(pixels)); }

/// Pixels from the high bytes of such products.
HWY_INLINE Pixels from_high_bytes(Pixels rb, Pixels ga) {
    return hn::Or(green_alpha(rb), hn::And(ga, all_pixels(0xFF00'FF00)));
}

/// Makes the high byte of each half the rounded quotient by 255.
HWY_INLINE Pixels over_255(Pixels products) {
    const Pixels rounded = hn::Add(products, all_pixels(0x0080'0080));
    return hn::Add(rounded, green_alpha(rounded));
}

HWY_INLINE Pixels source_over(Pixels source, Pixels under) {
    const Pixels rest = alpha_of(hn::Not(source));
    return hn::Add(
        source, from_high_bytes(over_255(hn::Mul(red_blue(under), rest)), over_255(hn::Mul(green_alpha(under), rest))));
}

/// `amount` is 0..255.
HWY_INLINE Pixels mix(Pixels from, Pixels to, Pixels amount) {
    const Pixels rest = hn::Sub(all_pixels(255), amount);
    return from_high_bytes(over_255(hn::Add(hn::Mul(red_blue(from), rest), hn::Mul(red_blue(to), amount))),
                           over_255(hn::Add(hn::Mul(green_alpha(from), rest), hn::Mul(green_alpha(to), amount))));
}

/// Channel by channel.
HWY_INLINE Pixels multiply(Pixels pixels, Pixel factor) {
    const auto pair = [&](Pixels halves, int low) HWY_ATTR {
        const Pixels lower = hn::And(halves, all_pixels(0xFFFF));
        return over_255(hn::Or(hn::Mul(lower, all_pixels(channel(factor, low))),
                               hn::Mul(hn::Xor(halves, lower), all_pixels(channel(factor, low + 2)))));
    };
    return from_high_bytes(pair(red_blue(pixels), 0), pair(green_alpha(pixels), 1));
}

/// A channel in 0..1.
HWY_INLINE Floats unit_channel(Pixels pixels, int which) {
    const Pixels bytes = hn::And(hn::ShiftRightSame(pixels, 8 * which), all_pixels(0xFF));
    return hn::Mul(hn::ConvertTo(FloatTag{}, hn::BitCast(IntTag{}, bytes)), all_floats(1.0F / 255));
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

/// Clear pixels stay clear.
HWY_INLINE Pixels transform_color(Pixels pixels, const ColorTransform& color) {
    const auto transformed = [&](Floats straight, int which) HWY_ATTR {
        return clamp_to(hn::Add(hn::Mul(straight, all_floats(color.mul[which])), all_floats(color.add[which])),
                        all_floats(1));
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

/// Where the source is clear, every mode leaves what is under it.
HWY_INLINE Pixels blend_pixels(Blend blend, Pixels source, Pixels under) {
    const Pixels clear = all_pixels(0);
    if (blend == Blend::erase) return mix(under, clear, alpha_of(source));
    if (blend == Blend::alpha)
        return hn::IfThenElse(hn::Eq(alpha_of(source), clear), under, mix(clear, under, alpha_of(source)));
    const Floats sa = unit_channel(source, 3);
    const Floats da = unit_channel(under, 3);
    return from_unit_channels(hn::Sub(hn::Add(sa, da), hn::Mul(sa, da)), [&](int which) HWY_ATTR {
        return blend_channel(blend, unit_channel(source, which), sa, unit_channel(under, which), da);
    });
}

}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

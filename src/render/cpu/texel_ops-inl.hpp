// Reading vectors of texels. Compiled once for each Highway target, hence the guard that toggles.
#if defined(KINEO_RASTER_TEXEL_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEO_RASTER_TEXEL_OPS_INL
#undef KINEO_RASTER_TEXEL_OPS_INL
#else
#define KINEO_RASTER_TEXEL_OPS_INL
#endif

#include "render/cpu/pixel_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE
/// The texel at each of a vector's worth of `indices`, and the one after it.
HWY_INLINE void load_pairs(const Pixel* texels, const Pixel* indices, Pixels& left, Pixels& right) {
    const Ints at = hn::BitCast(IntTag{}, hn::LoadU(PixelTag{}, indices));
    left = hn::GatherIndex(PixelTag{}, texels, at);
    right = hn::GatherIndex(PixelTag{}, texels + 1, at);
}
#else
/// Each block of four lanes gets the four texels from the index that is in its first lane.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const Pixel* texels, const Pixel* indices) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(tag, texels + *indices);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, texels, indices + hn::MaxLanes(half)),
                           load_blocks(half, texels, indices));
    }
}

/// The texel at each of a vector's worth of `indices`, and the one after it.
/// One load brings both, and such loads with a few shuffles are several times quicker than two gathers.
HWY_INLINE void load_pairs(const Pixel* texels, const Pixel* indices, Pixels& left, Pixels& right) {
    const PixelTag tag;
    const auto from_lane = [&](int lane) HWY_ATTR { return load_blocks(tag, texels, indices + lane); };
    const Pixels even = hn::InterleaveLower(tag, from_lane(0), from_lane(2));
    const Pixels odd = hn::InterleaveLower(tag, from_lane(1), from_lane(3));
    left = hn::InterleaveLower(tag, even, odd);
    right = hn::InterleaveUpper(tag, even, odd);
}
#endif

HWY_INLINE Pixels texels_at(const Pixel* texels, const Pixel* indices) {
    Pixels left = all_pixels(0);
    Pixels right = left;
    load_pairs(texels, indices, left, right);
    return left;
}

/// Mixes the pairs at `indices` in two rows. The low bytes of `x` and `y` say how far right and down, in 256ths.
/// On a region's last column or row they are 0, so what lies beyond it is read but has no weight.
HWY_INLINE Pixels bilinear(const Pixel* top, const Pixel* bottom, const Pixel* indices, Pixels x, Pixels y) {
    const Pixels half = all_pixels(0x0080'0080);
    const Pixels across = in_both_halves<0>(x);
    const Pixels down = in_both_halves<0>(y);
    const Pixels both = high_bytes(hn::Add(multiply_halves(across, down), half));
    const Pixels only_across = hn::Sub(across, both);

    Pixels rb = half;
    Pixels ga = half;
    const auto weigh = [&](const Pixel* row, Pixels left_weight, Pixels right_weight) HWY_ATTR {
        Pixels left = half;
        Pixels right = half;
        load_pairs(row, indices, left, right);
        rb = hn::Add(
            rb, hn::Add(multiply_halves(red_blue(left), left_weight), multiply_halves(red_blue(right), right_weight)));
        ga = hn::Add(ga, hn::Add(multiply_halves(green_alpha(left), left_weight),
                                 multiply_halves(green_alpha(right), right_weight)));
    };
    weigh(top, hn::Sub(hn::Sub(all_pixels(0x0100'0100), down), only_across), only_across);
    weigh(bottom, hn::Sub(down, both), both);
    return hn::Or(high_bytes(rb), hn::And(ga, all_pixels(0xFF00'FF00)));
}

}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include <bit>
#include <cstdint>
#include <numbers>

#include "render/cpu/effects/passes.hpp"

namespace kineo::detail::effects {
namespace {

/// Avoids a division by an alpha of 0.
constexpr float min_alpha = 1e-6F;

/// std::pow for a base in 0..1 and a positive exponent, to five digits, in a form that vectorises.
inline float power(float base, float exponent) {
    constexpr int mantissa_bits = 23;
    constexpr float ln2 = std::numbers::ln2_v<float>;

    // base = m × 2^octave with m within √2 of 1, and ln m = 2 atanh s.
    const auto bits = std::bit_cast<std::int32_t>(base);
    const std::int32_t octave = (bits - std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2)) >> mantissa_bits;
    const auto m = std::bit_cast<float>(bits - (octave << mantissa_bits));
    const float s = (m - 1) / (m + 1);
    const float s2 = s * s;
    const float log2_base = static_cast<float>(octave) + 2 / ln2 * s * (1 + s2 * (1.0F / 3 + s2 * (1.0F / 5 + s2 / 7)));

    // The result is 2^whole × e^t with t near 0.
    const float log2_result = std::max(exponent * log2_base, -30.0F);
    const auto whole = static_cast<std::int32_t>(log2_result - 0.5F);
    const float t = (log2_result - static_cast<float>(whole)) * ln2;
    const float e_t = 1 + t * (1 + t * (1.0F / 2 + t * (1.0F / 6 + t * (1.0F / 24 + t * (1.0F / 120)))));
    return base > 0 ? std::bit_cast<float>(std::bit_cast<std::int32_t>(e_t) + (whole << mantissa_bits)) : 0;
}

void apply_gamma(FloatImage& image, float exponent) {
    image.each_row([&](int y) {
        for (const Plane& plane : image.colors()) {
            combine(plane.values(y), image.alpha().row(y), [exponent](float value, float a) {
                return power(saturate(value / std::max(a, min_alpha)), exponent) * a;
            });
        }
    });
}

}  // namespace

void adjust(FloatImage& image, const Effects& effects) {
    const AdjustmentParams params{effects};
    if (effects.gamma != 1) apply_gamma(image, params.exponent);
    const Rgba tint{params.tint[0], params.tint[1], params.tint[2]};
    // The rest is linear, so it works on premultiplied colour, where middle grey is half the alpha.
    shade(image, [tint, saturation = effects.saturation, contrast = effects.contrast](Rgba c) {
        const float luma = 0.2125F * c.r + 0.7154F * c.g + 0.0721F * c.b;
        const auto graded = [&](float value) { return mix(c.a / 2, mix(luma, value, saturation), contrast); };
        return Rgba{graded(c.r) * tint.r, graded(c.g) * tint.g, graded(c.b) * tint.b, c.a};
    });
}

void recolor(FloatImage& image, const ColorTransform& color) {
    // Colour above the alpha cannot be un-premultiplied, so that part is only multiplied.
    const auto dimming = [&](std::size_t which) { return saturate(color.mul[which]) * saturate(color.mul[3]); };
    const Rgba dim{dimming(0), dimming(1), dimming(2)};
    const Rgba mul{color.mul[0], color.mul[1], color.mul[2], color.mul[3]};
    const Rgba add{color.add[0], color.add[1], color.add[2], color.add[3]};
    shade(image, [=](Rgba c) {
        const float shown = c.a < 0.5F / 255 ? 0 : 1;
        const float alpha = saturate(c.a * mul.a + shown * add.a);
        const float inverse = 1 / std::max(c.a, min_alpha);
        const auto transformed = [&](float value, float factor, float offset, float light_factor) {
            const float paint = std::min(value, c.a);
            return saturate(paint * inverse * factor + offset) * alpha + (value - paint) * light_factor;
        };
        return Rgba{transformed(c.r, mul.r, add.r, dim.r), transformed(c.g, mul.g, add.g, dim.g),
                    transformed(c.b, mul.b, add.b, dim.b), alpha};
    });
}

}  // namespace kineo::detail::effects

#include "formats/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace kineo::detail::aseprite {
namespace {

std::uint8_t byte(int value) { return static_cast<std::uint8_t>(value); }

template <class Combine>
Color each_channel(Color a, Color b, int alpha, Combine combine) {
    return {byte(combine(a.r, b.r)), byte(combine(a.g, b.g)), byte(combine(a.b, b.b)), byte(alpha)};
}

Color with_alpha(Color color, int alpha) { return {color.r, color.g, color.b, byte(alpha)}; }

Color normal(Color under, Color over, int opacity) {
    const int cover = multiply_255(over.a, opacity);
    if (under.a == 0) return with_alpha(over, cover);
    const int alpha = cover + under.a - multiply_255(under.a, cover);
    return each_channel(under, over, alpha, [&](int b, int s) { return b + (s - b) * cover / alpha; });
}

Color mix(Color from, Color to, int amount) {
    const auto between = [&](int a, int b) { return a + multiply_255(b - a, amount); };
    const int alpha = between(from.a, to.a);
    if (alpha == 0) return transparent;
    if (from.a == 0 || to.a == 0) return with_alpha(from.a == 0 ? to : from, alpha);
    return each_channel(from, to, alpha, between);
}

// In these, b is a channel of the canvas and s of the source.

int screen(int b, int s) { return b + s - multiply_255(b, s); }
int hard_light(int b, int s) { return s < 128 ? multiply_255(b, 2 * s) : screen(b, 2 * s - 255); }

int divide(int b, int s) {
    if (b == 0) return 0;
    return b >= s ? 255 : (255 * b + s / 2) / s;
}

int soft_light(int canvas, int source) {
    const double b = canvas / 255.0;
    const double s = source / 255.0;
    const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    const double result = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b);
    return static_cast<int>(std::floor(result * 255 + 0.5));
}

int blend_channel(int b, int s, BlendMode mode) {
    switch (mode) {
        case BlendMode::multiply: return multiply_255(b, s);
        case BlendMode::screen: return screen(b, s);
        case BlendMode::overlay: return hard_light(s, b);
        case BlendMode::darken: return std::min(b, s);
        case BlendMode::lighten: return std::max(b, s);
        case BlendMode::color_dodge: return divide(b, 255 - s);
        case BlendMode::color_burn: return 255 - divide(255 - b, s);
        case BlendMode::hard_light: return hard_light(b, s);
        case BlendMode::soft_light: return soft_light(b, s);
        case BlendMode::difference: return std::abs(b - s);
        case BlendMode::exclusion: return b + s - 2 * multiply_255(b, s);
        case BlendMode::addition: return std::min(b + s, 255);
        case BlendMode::subtract: return std::max(b - s, 0);
        case BlendMode::divide: return divide(b, s);
        default: return s;
    }
}

// Keep the order of operations below: it affects rounding.

using Rgb = std::array<double, 3>;

Rgb fractions(Color color) { return {color.r / 255.0, color.g / 255.0, color.b / 255.0}; }
double luminosity(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double saturation(const Rgb& c) { return std::ranges::max(c) - std::ranges::min(c); }

Rgb with_saturation(Rgb color, double wanted) {
    const double least = std::ranges::min(color);
    const double range = saturation(color);
    for (double& c : color) c = range > 0 ? (c - least) * wanted / range : 0;
    return color;
}

Rgb with_luminosity(Rgb color, double wanted) {
    const double lift = wanted - luminosity(color);
    for (double& c : color) c += lift;
    const double light = luminosity(color);
    const auto [least, most] = std::ranges::minmax(color);
    for (double& c : color) {
        if (least < 0 && light != least) c = light + (c - light) * light / (light - least);
        if (most > 1 && light != most) c = light + (c - light) * (1 - light) / (most - light);
    }
    return color;
}

Rgb blend_whole(const Rgb& b, const Rgb& s, BlendMode mode) {
    switch (mode) {
        case BlendMode::hue: return with_luminosity(with_saturation(s, saturation(b)), luminosity(b));
        case BlendMode::saturation: return with_luminosity(with_saturation(b, saturation(s)), luminosity(b));
        case BlendMode::color: return with_luminosity(s, luminosity(b));
        default: return with_luminosity(b, luminosity(s));
    }
}

/// What the source becomes over an opaque canvas.
Color blended_source(Color under, Color over, BlendMode mode) {
    if (!acts_on_whole_colors(mode)) {
        return each_channel(under, over, over.a, [&](int b, int s) { return blend_channel(b, s, mode); });
    }
    const auto cut = [](double c) { return byte(static_cast<int>(255 * c)); };
    const auto [r, g, b] = blend_whole(fractions(under), fractions(over), mode);
    return {cut(r), cut(g), cut(b), over.a};
}

}  // namespace

Color blend(Color under, Color over, int opacity, BlendMode mode) {
    if (over.a == 0) return under;
    const Color plain = normal(under, over, opacity);
    if (mode == BlendMode::normal || under.a == 0) return plain;
    const Color full = normal(under, blended_source(under, over, mode), opacity);
    return mix(mix(plain, full, under.a), full, multiply_255(under.a, multiply_255(over.a, opacity)));
}

}  // namespace kineo::detail::aseprite

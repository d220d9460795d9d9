#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/animate/effects.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::animate {
namespace {

/// The two exporters give the same keys different meanings and units.
enum class Exporter : std::uint8_t { animate, better_texture_atlas };

float radians(float degrees) { return degrees * (std::numbers::pi_v<float> / 180); }

BlurFilter read_blur(const Value& filter) {
    const auto width = [&](std::string_view short_key, std::string_view long_key) {
        return std::clamp(filter.find(short_key, long_key).real(4), 0.F, 255.F);
    };
    return {{width("BLX", "blurX"), width("BLY", "blurY")}, std::clamp(filter.find("Q", "quality").integer(1), 1, 3)};
}

ShadowFilter read_glow(const Value& filter, Exporter exporter, Color default_color) {
    const float full_strength = exporter == Exporter::animate ? 1 : 100;
    ShadowFilter glow{.blur = read_blur(filter),
                      .color = read_color(filter.find("C", "color"), default_color),
                      .strength = filter.find("STR", "strength").real(full_strength) / full_strength,
                      .inner = filter.find("IN", "inner").boolean(),
                      .knockout = filter.find("KK", "knockout").boolean()};
    if (exporter == Exporter::animate) {
        const float alpha = std::clamp(filter.find("A", "alpha").real(1), 0.F, 1.F);
        glow.color.a = static_cast<std::uint8_t>(std::lround(alpha * static_cast<float>(glow.color.a)));
    }
    return glow;
}

ShadowFilter read_drop_shadow(const Value& filter, Exporter exporter) {
    ShadowFilter shadow = read_glow(filter, exporter, Color{});
    const float angle = radians(filter.find(exporter == Exporter::animate ? "AL" : "A", "angle").real(45));
    const float distance = filter.find("DST", "distance").real(filter.find("D", "D").real(4));
    shadow.offset = Vec2{std::cos(angle), std::sin(angle)} * distance;
    shadow.hide_object = filter.find("HO", "hideObject").boolean();
    return shadow;
}

/// How much is added to the slope. Above 0 Animate's slider follows a curve, of which these are every tenth step.
float contrast_gain(float contrast) {
    if (contrast <= 0) return contrast / 100;
    constexpr std::array curve{0.F, 0.12F, 0.25F, 0.44F, 0.71F, 1.F, 1.6F, 2.37F, 4.F, 7.3F, 10.F};
    const std::size_t step = std::min(static_cast<std::size_t>(contrast / 10), curve.size() - 2);
    return std::lerp(curve[step], curve[step + 1], contrast / 10 - static_cast<float>(step));
}

using Rgb = std::array<float, 3>;

float dot(const Rgb& a, const Rgb& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Rgb saturated(Rgb color, float saturation) {
    const float grey = dot(color, {0.3086F, 0.6094F, 0.082F});
    const float factor = 1 + (saturation > 0 ? 3.F : 1.F) * saturation / 100;
    for (float& channel : color) channel = grey + factor * (channel - grey);
    return color;
}

Rgb hue_rotated(const Rgb& color, float angle) {
    constexpr std::array<Rgb, 3> quarter_turn{
        {{-0.213F, -0.715F, 0.928F}, {0.143F, 0.14F, -0.283F}, {-0.787F, 0.715F, 0.072F}}};
    const float grey = dot(color, {0.213F, 0.715F, 0.072F});
    Rgb turned{};
    for (std::size_t i = 0; i < 3; ++i) {
        turned[i] = grey + std::cos(angle) * (color[i] - grey) + std::sin(angle) * dot(color, quarter_turn[i]);
    }
    return turned;
}

/// Brightness, contrast, saturation and hue, in that order.
ColorMatrixFilter read_adjust_color(const Value& filter) {
    const auto slider = [&](std::string_view short_key, std::string_view long_key) {
        return std::clamp(filter.find(short_key, long_key).real(), -100.F, 100.F);
    };
    const float gain = contrast_gain(slider("CT", "contrast"));
    const float slope = 1 + gain;
    const float lift = (slope * slider("BRT", "brightness") - gain * 63.5F) / 255;
    const float saturation = slider("SAT", "saturation");
    const float hue = radians(filter.find("H", "hue").real());

    // The last two steps are linear, so they act on each column of the first two's matrix.
    const std::array<Rgb, 4> columns{{{slope, 0, 0}, {0, slope, 0}, {0, 0, slope}, {lift, lift, lift}}};
    ColorMatrixFilter matrix;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const Rgb result = hue_rotated(saturated(columns[column], saturation), hue);
        for (std::size_t row = 0; row < result.size(); ++row) matrix.rows[row][column] = result[row];
    }
    return matrix;
}

void read_filter(std::string_view kind, const Value& filter, Exporter exporter, Effect& effect) {
    const auto is = [kind](std::string_view short_key, std::string_view long_key) {
        return kind == short_key || equals_ignore_case(kind, long_key);
    };
    const auto skip = [&](std::string_view what) {
        filter.warning(concat("the ", what, " filter ", quote(kind), " is not drawn"));
    };
    effect.isolated = true;
    if (is("BLF", "BlurFilter")) {
        effect.filters.emplace_back(read_blur(filter));
    } else if (is("GF", "GlowFilter")) {
        effect.filters.emplace_back(read_glow(filter, exporter, {255, 0, 0}));
    } else if (is("DSF", "DropShadowFilter")) {
        effect.filters.emplace_back(read_drop_shadow(filter, exporter));
    } else if (is("ACF", "AdjustColorFilter")) {
        effect.filters.emplace_back(read_adjust_color(filter));
    } else if (is("BF", "BevelFilter")) {
        skip("bevel");
    } else if (is("GGF", "GradientGlowFilter")) {
        skip("gradient glow");
    } else {
        skip(is("GBF", "GradientBevelFilter") ? "gradient bevel" : "unknown");
    }
}

}  // namespace

void read_filters(const Value& filters, Effect& effect) {
    const bool listed = filters.kind() == JsonKind::array;
    for (const Value& filter : listed ? filters.items() : filters.members()) {
        if (filter.kind() != JsonKind::object) {
            filter.reject("an object");
        } else if (listed) {
            read_filter(filter.find("N", "name").string(), filter, Exporter::better_texture_atlas, effect);
        } else {
            read_filter(filter.key(), filter, Exporter::animate, effect);
        }
    }
}

}  // namespace kineo::detail::animate

#include "formats/animate/effects.hpp"

#include <cmath>

#include "model/text.hpp"

namespace kineo::detail::animate {
namespace {

constexpr int layer_code = 7;
constexpr int normal_code = 10;
constexpr int shader_code = 13;

ColorTransform mix_towards(Color color, float amount) {
    const auto share = [amount](std::uint8_t channel) { return amount * static_cast<float>(channel) / 255; };
    return {{1 - amount, 1 - amount, 1 - amount, 1}, {share(color.r), share(color.g), share(color.b), 0}};
}

ColorTransform read_advanced(const Value& effect) {
    const auto factor = [&](std::string_view short_key, std::string_view long_key) {
        return effect.find(short_key, long_key).real(1);
    };
    const auto offset = [&](std::string_view short_key, std::string_view long_key) {
        return effect.find(short_key, long_key).real() / 255;
    };
    // The inconsistent capitals are Animate's.
    return {{factor("RM", "RedMultiplier"), factor("GM", "greenMultiplier"), factor("BM", "blueMultiplier"),
             factor("AM", "alphaMultiplier")},
            {offset("RO", "redOffset"), offset("GO", "greenOffset"), offset("BO", "blueOffset"),
             offset("AO", "AlphaOffset")}};
}

ColorTransform read_color_effect(const Value& effect) {
    const std::string_view mode = effect.find("M", "mode").string();
    if (mode == "CA" || mode == "Alpha") return {.mul = {1, 1, 1, effect.find("AM", "alphaMultiplier").real(1)}};
    if (mode == "AD" || mode == "Advanced") return read_advanced(effect);
    if (mode == "T" || mode == "Tint") {
        return mix_towards(read_color(effect.find("TC", "tintColor"), {}), effect.find("TM", "tintMultiplier").real());
    }
    if (mode == "CBRT" || mode == "Brightness") {
        const float brightness = effect.find("BRT", "brightness").real();
        return mix_towards(brightness > 0 ? white : Color{}, std::abs(brightness));
    }
    if (!mode.empty()) effect.warning(concat("the colour effect ", quote(mode), " is unknown, and ignored"));
    return {};
}

}  // namespace

Color read_color(const Value& value, Color fallback) {
    const std::optional<Color> color = value.kind() == JsonKind::string ? Color::parse(value.string()) : std::nullopt;
    if (!color) value.reject("a colour such as \"#FF8000\"");
    return color.value_or(fallback);
}

void EffectReader::read(const Value& member) {
    if (member.is("C", "color")) {
        effect().paint.color = read_color_effect(member);
    } else if (member.is("F", "filters")) {
        read_filters(member, effect());
    } else if (member.is("B", "blend")) {
        set_blend(member.integer(normal_code), member);
    }
}

void EffectReader::suggest_blend(int code, const Value& owner) {
    if (!has_blend_) set_blend(code, owner);
}

void EffectReader::set_blend(int code, const Value& where) {
    using enum Blend;
    constexpr std::array by_code{add,     alpha,    darken, difference, erase,  hardlight, invert,  normal,
                                 lighten, multiply, normal, overlay,    screen, normal,    subtract};
    has_blend_ = true;
    if (code == layer_code) {
        effect().isolated = true;
    } else if (code < 0 || code >= std::ssize(by_code) || code == shader_code) {
        where.warning(concat("blend mode ", code, code == shader_code ? " (shader)" : "", " is drawn as normal"));
    } else {
        effect().paint.blend = by_code[code];
    }
}

}  // namespace kineo::detail::animate

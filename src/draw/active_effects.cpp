#include "draw/active_effects.hpp"

#include <algorithm>
#include <cmath>

namespace kineo::detail {

LayerEffects bounded(const LayerEffects& effects) {
    constexpr float vast = 1e6;
    constexpr Properties defaults;
    Properties all{.effects = effects.effects};
    for (auto i = static_cast<std::size_t>(Property::gamma); i < property_count; ++i) {
        const auto property = static_cast<Property>(i);
        float& value = all[property];
        value = std::isnan(value) ? defaults[property] : std::clamp(value, -vast, vast);
    }
    return {all.effects, std::isnan(effects.scale) ? 1 : std::clamp(effects.scale, 1 / vast, vast), effects.seed};
}

bool is_on(Effect effect, const Effects& effects) {
    constexpr float first_ring = -0.16F;  // The ring's outer edge is this far ahead of its crest.
    constexpr float past_corners = 1.02F;
    switch (effect) {
        case Effect::adjustment:
            return effects.gamma != 1 || effects.saturation != 1 || effects.contrast != 1 || effects.brightness != 1 ||
                   effects.color_red != 255 || effects.color_green != 255 || effects.color_blue != 255;
        case Effect::bevel:
            return effects.bevel != 0 && effects.bevel_thickness != 0 &&
                   std::max({effects.bevel_red, effects.bevel_green, effects.bevel_blue}) >= 1;
        case Effect::godray_film: return effects.godray_film != 0;
        case Effect::bloom: return (effects.bloom != 0 && effects.bloom_threshold < 1) || effects.bloom_brightness != 1;
        case Effect::old_film: return effects.old_film != 0;
        case Effect::glitch_film: return effects.glitch_film != 0;
        case Effect::dot_film: return effects.dot_film != 0;
        case Effect::rgb_film: return effects.rgb_film != 0;
        case Effect::blur: return effects.blur != 0;
        case Effect::shockwave: return effects.shockwave != 0 && effects.shockwave > first_ring;
        case Effect::radius_alpha: return effects.radius_alpha != 0 && effects.radius_alpha < past_corners;
        case Effect::reflection_film: return effects.reflection_film != 0;
    }
    return false;
}

bool has_effect(const Effects& effects) {
    if (effects == Effects{}) return false;
    const Effects safe = bounded({effects}).effects;
    return std::ranges::any_of(effect_order, [&](Effect effect) { return is_on(effect, safe); });
}

}  // namespace kineo::detail

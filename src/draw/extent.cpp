#include "draw/extent.hpp"

#include <algorithm>
#include <cmath>

namespace kineo::detail {
namespace {

Vec2 reach(const BlurFilter& blur) {
    const auto along = [&](float size) {
        return size > 1 ? std::ceil((size - 1) / 2) * static_cast<float>(blur.passes) : 0;
    };
    return {along(blur.size.x), along(blur.size.y)};
}

}  // namespace

Vec2 reach(std::span<const Filter> filters) {
    Vec2 total;
    for (const Filter& filter : filters) {
        if (const auto* blur = std::get_if<BlurFilter>(&filter)) total = total + reach(*blur);
        if (const auto* shadow = std::get_if<ShadowFilter>(&filter)) {
            const Vec2 offset{std::round(std::abs(shadow->offset.x)), std::round(std::abs(shadow->offset.y))};
            total = total + reach(shadow->blur) + offset;
        }
    }
    return total;
}

float margin(const LayerEffects& effects) {
    const LayerEffects safe = bounded(effects);
    return (2 * std::abs(safe.effects.blur) + (has_bevel(safe.effects) ? 1.0F : 0.0F)) * safe.scale;
}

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

bool has_effect(const Effects& effects) {
    if (effects == Effects{}) return false;
    const Effects e = bounded({effects}).effects;
    return has_adjustment(e) || has_bevel(e) || has_bloom(e) || has_shockwave(e) || has_radius_alpha(e) ||
           e.blur != 0 || e.godray_film != 0 || e.old_film != 0 || e.glitch_film != 0 || e.dot_film != 0 ||
           e.rgb_film != 0 || e.reflection_film != 0;
}

bool has_adjustment(const Effects& effects) {
    return effects.gamma != 1 || effects.saturation != 1 || effects.contrast != 1 || effects.brightness != 1 ||
           effects.color_red != 255 || effects.color_green != 255 || effects.color_blue != 255;
}

bool has_bevel(const Effects& effects) {
    const bool has_light = std::max({effects.bevel_red, effects.bevel_green, effects.bevel_blue}) >= 1;
    return effects.bevel != 0 && effects.bevel_thickness != 0 && has_light;
}

bool has_bloom(const Effects& effects) {
    return (effects.bloom != 0 && effects.bloom_threshold < 1) || effects.bloom_brightness != 1;
}

bool has_shockwave(const Effects& effects) {
    constexpr float first_showing = -0.16F;  // The ring's outer edge is this far ahead of its crest.
    return effects.shockwave != 0 && effects.shockwave > first_showing;
}

bool has_radius_alpha(const Effects& effects) {
    constexpr float past_corners = 1.02F;
    return effects.radius_alpha != 0 && effects.radius_alpha < past_corners;
}

std::size_t past_layer(std::span<const Command> commands, std::size_t layer) {
    int depth = 0;
    do {
        if (std::holds_alternative<BeginLayer>(commands[layer])) ++depth;
        if (std::holds_alternative<EndLayer>(commands[layer])) --depth;
        ++layer;
    } while (depth > 0);
    return layer;
}

Rect run_bounds(const DrawList& list, const Run& run) {
    Rect all;
    for (std::size_t quad = run.quads.first; quad < run.quads.end(); ++quad) {
        const Vertex* v = &list.vertices()[4 * quad];
        all = unite(all, bounds({v[0].position, v[1].position, v[2].position, v[3].position}));
    }
    return all;
}

Rect content_bounds(const DrawList& list, std::size_t& at) {
    const std::span<const Command> commands = list.commands();
    Rect all;
    while (at < commands.size()) {
        if (const auto* run = std::get_if<Run>(&commands[at])) {
            all = unite(all, run_bounds(list, *run));
            ++at;
        } else if (const auto* layer = std::get_if<BeginLayer>(&commands[at])) {
            const LayerEffects* effects = list.effects(*layer);
            const Vec2 spread = effects != nullptr ? Vec2{1, 1} * margin(*effects) : reach(list.filters(*layer));
            all = unite(all, grown(layer->bounds, spread));
            at = past_layer(commands, at);
        } else {
            break;
        }
    }
    return all;
}

Rect layer_content_bounds(const DrawList& list, std::size_t layer) {
    std::size_t at = layer + 1;
    const Rect content = content_bounds(list, at);
    if (!std::holds_alternative<BeginMask>(list.commands()[at])) return content;
    return intersect(content, content_bounds(list, ++at));
}

}  // namespace kineo::detail

#include "draw/extent.hpp"

#include <cmath>

namespace kineo::detail {
namespace {

Vec2 reach(const BlurFilter& blur) {
    const auto along = [&](float size) {
        return size > 1 ? std::ceil((size - 1) / 2) * static_cast<float>(blur.passes) : 0;
    };
    return {along(blur.size.x), along(blur.size.y)};
}

Rect run_bounds(const DrawList& list, const Run& run) {
    Rect all;
    for (std::size_t quad = run.quads.first; quad < run.quads.end(); ++quad) {
        const Vertex* v = &list.vertices()[4 * quad];
        all = unite(all, bounds({v[0].position, v[1].position, v[2].position, v[3].position}));
    }
    return all;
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
    return (2 * std::abs(effects.effects.blur) + (effects.effects.bevel != 0 ? 1.0F : 0.0F)) * effects.scale;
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

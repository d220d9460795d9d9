#include "draw/extent.hpp"

#include <algorithm>
#include <cmath>

#include "draw/active_effects.hpp"
#include "draw/triangles.hpp"

namespace kineo::detail {
namespace {

Vec2 reach(const BlurFilter& blur) {
    const auto along = [&](float size) {
        return size > 1 ? std::ceil((size - 1) / 2) * static_cast<float>(blur.passes) : 0;
    };
    return {along(blur.size.x), along(blur.size.y)};
}

Rect filtered_area(std::span<const Filter> filters, const Rect& content, const Rect& visible) {
    // At each stage, what matters is where colour has got to, if it can still get from there into view.
    const Vec2 whole_reach = detail::reach(filters);
    Rect area;
    const auto add_stage = [&](Vec2 reached) {
        area = unite(area, intersect(grown(content, reached), grown(visible, whole_reach - reached)));
    };
    Vec2 reached;
    add_stage(reached);
    for (const Filter& filter : filters) {
        if (const auto* shadow = std::get_if<ShadowFilter>(&filter)) add_stage(reached + reach(shadow->blur));
        reached = reached + detail::reach({&filter, 1});
        add_stage(reached);
    }
    return area;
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
    return (2 * std::abs(safe.effects.blur) + (is_on(Effect::bevel, safe.effects) ? 1.0F : 0.0F)) * safe.scale;
}

Rect layer_area(const DrawList& list, const BeginLayer& layer, const Rect& visible) {
    const LayerEffects* effects = list.effects(layer);
    if (!layer.masked && effects == nullptr)
        return rounded_out(filtered_area(list.filters(layer), layer.bounds, visible));
    // Unlike a filter, an effect sees only what is visible, and lays out its pattern on that.
    return pixels_under(grown(layer.bounds, Vec2{1, 1} * (effects != nullptr ? margin(*effects) : 0)), visible);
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
    for (std::size_t triangle = run.triangles.first; triangle < run.triangles.end(); ++triangle)
        all = unite(all, triangle_bounds(triangle_at(list, triangle)));
    return all;
}

Rect content_bounds(const DrawList& list, std::span<const Command> commands, std::size_t& at) {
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

Rect layer_content_bounds(const DrawList& list, std::span<const Command> commands, std::size_t layer) {
    std::size_t at = layer + 1;
    const Rect content = content_bounds(list, commands, at);
    if (!std::holds_alternative<BeginMask>(commands[at])) return content;
    return intersect(content, content_bounds(list, commands, ++at));
}

}  // namespace kineo::detail

#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "kineo/draw/draw_list.hpp"

// How far a draw list's commands reach.
namespace kineo::detail {

/// How far from a pixel the filters can move its colour, on each axis.
[[nodiscard]] Vec2 reach(std::span<const Filter> filters);

/// How far effects make a layer's picture larger than its content, on every side.
[[nodiscard]] float margin(const LayerEffects& effects);

/// With each NaN at its default, and nothing so large that arithmetic on it could overflow.
[[nodiscard]] LayerEffects bounded(const LayerEffects& effects);

/// Whether the effects could change a pixel.
[[nodiscard]] bool has_effect(const Effects& effects);
// The same for each effect that is not simply off at 0. These take bounded values.
[[nodiscard]] bool has_adjustment(const Effects& effects);
[[nodiscard]] bool has_bevel(const Effects& effects);
[[nodiscard]] bool has_bloom(const Effects& effects);
[[nodiscard]] bool has_shockwave(const Effects& effects);
[[nodiscard]] bool has_radius_alpha(const Effects& effects);

[[nodiscard]] constexpr Rect grown(const Rect& rect, Vec2 margin) {
    if (rect.empty()) return {};
    return {rect.x - margin.x, rect.y - margin.y, rect.width + 2 * margin.x, rect.height + 2 * margin.y};
}

/// The smallest rectangle of whole pixels that holds `rect`.
[[nodiscard]] inline Rect rounded_out(const Rect& rect) {
    if (rect.empty()) return {};
    const Vec2 corner{std::floor(rect.x), std::floor(rect.y)};
    return {corner.x, corner.y, std::ceil(rect.right()) - corner.x, std::ceil(rect.bottom()) - corner.y};
}

/// The command after the `EndLayer` of the layer that begins at `layer`.
[[nodiscard]] std::size_t past_layer(std::span<const Command> commands, std::size_t layer);

[[nodiscard]] Rect run_bounds(const DrawList& list, const Run& run);

/// Of the commands from `at` to the `BeginMask` or `EndLayer` that closes them, where `at` is left.
[[nodiscard]] Rect content_bounds(const DrawList& list, std::size_t& at);

/// For a layer whose inner layers have their bounds already.
[[nodiscard]] Rect layer_content_bounds(const DrawList& list, std::size_t layer);

}  // namespace kineo::detail

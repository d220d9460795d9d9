#pragma once

#include <algorithm>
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

/// The pixels of `visible` that `rect` touches. The second cut undoes any rounding of the first.
[[nodiscard]] inline Rect pixels_under(const Rect& rect, const Rect& visible) {
    return intersect(rounded_out(intersect(rect, visible)), visible);
}

/// Beyond this, a float cannot tell a pixel's centre from its edges.
inline constexpr float last_exact_pixel = 1 << 23;
[[nodiscard]] inline float farthest_edge(const Rect& area) {
    return std::max({-area.x, -area.y, area.right(), area.bottom()});
}

/// Of whole pixels, within `last_exact_pixel`.
[[nodiscard]] inline Size size_of(const Rect& area) {
    return {static_cast<int>(area.width), static_cast<int>(area.height)};
}

/// The whole pixels that a layer needs of its own, to be drawn on the pixels of `visible`. Filters can bring in colour
/// from outside those.
[[nodiscard]] Rect layer_area(const DrawList& list, const BeginLayer& layer, const Rect& visible);

/// The command after the `EndLayer` of the layer that begins at `layer`.
[[nodiscard]] std::size_t past_layer(std::span<const Command> commands, std::size_t layer);

[[nodiscard]] Rect run_bounds(const DrawList& list, const Run& run);

/// Of the commands from `at` to the `BeginMask` or `EndLayer` that closes them, where `at` is left.
[[nodiscard]] Rect content_bounds(const DrawList& list, std::span<const Command> commands, std::size_t& at);

/// For a layer whose inner layers have their bounds already.
[[nodiscard]] Rect layer_content_bounds(const DrawList& list, std::span<const Command> commands, std::size_t layer);

}  // namespace kineo::detail

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "kineo/draw/draw_list.hpp"
#include "model/asset_data.hpp"

// From a part to its vertices. The World's vector code makes the same sums in the same order.
namespace kineo::detail {

using QuadVertices = std::array<Vertex, 4>;

[[nodiscard]] constexpr Color modulate(Color a, Color b) {
    const auto product = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

/// Nothing if it adds, or multiplies by more than a vertex can.
[[nodiscard]] inline std::optional<Color> as_vertex_color(const ColorTransform& color) {
    if (color.add != ColorTransform{}.add ||
        !std::ranges::all_of(color.mul, [](float m) { return m >= 0 && m <= 1; })) {
        return std::nullopt;
    }
    const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(std::lround(color.mul[i] * 255)); };
    return Color{byte(0), byte(1), byte(2), byte(3)};
}

[[nodiscard]] inline bool is_visible(const AssetData& asset, const Part& part) {
    const VisibleRegion& region = asset.visible_regions[index(part.region)];
    return region.top_left.x < region.bottom_right.x && region.top_left.y < region.bottom_right.y;
}

[[nodiscard]] inline const Texture& texture_of(const AssetData& asset, const Part& part) {
    return asset.textures[index(asset.regions[index(part.region)].texture)];
}

/// In the clip's space.
[[nodiscard]] inline QuadVertices vertices_of(const AssetData& asset, const Part& part, Color color) {
    const auto& [low, high, uv_low, uv_high] = asset.visible_regions[index(part.region)];
    return {{{part.matrix * low, color, uv_low},
             {part.matrix * Vec2{high.x, low.y}, color, {uv_high.x, uv_low.y}},
             {part.matrix * high, color, uv_high},
             {part.matrix * Vec2{low.x, high.y}, color, {uv_low.x, uv_high.y}}}};
}

[[nodiscard]] constexpr Affine flipped(const Affine& m, bool flip_x, bool flip_y) {
    const float x = flip_x ? -1 : 1;
    const float y = flip_y ? -1 : 1;
    return {m.a * x, m.b * x, m.c * y, m.d * y, m.tx, m.ty};
}

[[nodiscard]] inline Vec2 snapped(Vec2 point) { return {std::floor(point.x + 0.5F), std::floor(point.y + 0.5F)}; }

/// From a clip's space to the target's, for a sprite that `placed` puts in the game's.
[[nodiscard]] inline Affine to_target(const View& view, const Affine& placed) {
    Affine matrix = view.camera * flipped(placed, false, view.y_axis == YAxis::up);
    if (view.snap) {
        const Vec2 origin = snapped({matrix.tx, matrix.ty});
        matrix.tx = origin.x;
        matrix.ty = origin.y;
    }
    return matrix;
}

inline void place(const QuadVertices& quad, const Affine& matrix, Color tint, bool snap, Vertex* out) {
    const Vec2 corner = matrix * quad[0].position;
    const Vec2 nudge = snap ? snapped(corner) - corner : Vec2{};
    for (const Vertex& vertex : quad)
        *out++ = {matrix * vertex.position + nudge, modulate(vertex.color, tint), vertex.uv};
}

}  // namespace kineo::detail

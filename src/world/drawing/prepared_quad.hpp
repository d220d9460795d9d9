#pragma once

#include <array>
#include <bit>

#include "draw/quads.hpp"

namespace kineo::detail {

/// A quad's eight coordinates are worked out side by side, in the order x0 y0 x2 y2 y3 x1 y1 x3. In that order each is
/// already in the lane that it has among the 20 floats of the quad's vertices, when those are taken four at a time.
using PerCoordinate = std::array<float, 8>;

[[nodiscard]] constexpr PerCoordinate per_coordinate(Vec2 v) { return {v.x, v.y, v.x, v.y, v.y, v.x, v.y, v.x}; }

/// All that it takes to draw a part, in one cache line.
struct alignas(64) PreparedQuad {
    PerCoordinate corners{};  ///< In the clip's space.
    /// Bottom, left, colour, top, right, bottom: its UVs and colour, such that any four floats of the vertices find
    /// theirs among the first four of these or the last four.
    std::array<std::uint32_t, 6> attributes{};
    const Texture* texture = nullptr;

    [[nodiscard]] static PreparedQuad of(const QuadVertices& v, const Texture* texture) {
        const auto bits = [](auto value) { return std::bit_cast<std::uint32_t>(value); };
        return {{v[0].position.x, v[0].position.y, v[2].position.x, v[2].position.y, v[3].position.y, v[1].position.x,
                 v[1].position.y, v[3].position.x},
                {bits(v[2].uv.y), bits(v[0].uv.x), bits(v[0].color), bits(v[0].uv.y), bits(v[2].uv.x), bits(v[2].uv.y)},
                texture};
    }

    [[nodiscard]] Color color() const { return std::bit_cast<Color>(attributes[2]); }

    [[nodiscard]] QuadVertices vertices() const {
        const auto uv = [&](std::size_t u, std::size_t v) {
            return Vec2{std::bit_cast<float>(attributes[u]), std::bit_cast<float>(attributes[v])};
        };
        return {{{{corners[0], corners[1]}, color(), uv(1, 3)},
                 {{corners[5], corners[6]}, color(), uv(4, 3)},
                 {{corners[2], corners[3]}, color(), uv(4, 5)},
                 {{corners[7], corners[4]}, color(), uv(1, 5)}}};
    }
};

/// Stands for a frame that is not plain, by having no texture.
inline constexpr PreparedQuad no_quad{};

}  // namespace kineo::detail

#pragma once

#include <cstdint>
#include <optional>

#include "kineo/model/geometry.hpp"

namespace kineo {

/// Draws a frame at another size with its corners as they are, and only its edges and middle stretched or tiled.
/// A frame that is not one upright or quarter-turned part is simply stretched.
struct NineSlice {
    /// In texels, on all four sides. Unless given: the frame's own `Borders`, or else a third of it. 0 stretches all.
    std::optional<float> border{};
    float border_scale = 1;  ///< How large a texel of a border, or of a tile, is drawn.
    bool tile = false;
    std::uint16_t max_tiles = 256;  ///< An axis that would need more is stretched after all.

    friend constexpr bool operator==(const NineSlice&, const NineSlice&) = default;
};

namespace anchors {
inline constexpr Vec2 top_left{0, 0};
inline constexpr Vec2 center{0.5F, 0.5F};
inline constexpr Vec2 bottom_center{0.5F, 1};
}  // namespace anchors

/// How a sprite's art sits about its position. Both the anchor and the size refer to the clip's `box`, never to the
/// current frame, so frames keep their places among each other.
struct Layout {
    std::optional<Vec2> anchor{};           ///< The fraction of the box that is the origin; else the format's own.
    std::optional<Vec2> size{};             ///< Scales the box to this.
    std::optional<NineSlice> nine_slice{};  ///< How to reach `size`.

    /// From the space of a clip with this box to the sprite's own.
    [[nodiscard]] Affine matrix(const Rect& box) const;

    friend constexpr bool operator==(const Layout&, const Layout&) = default;
};

}  // namespace kineo

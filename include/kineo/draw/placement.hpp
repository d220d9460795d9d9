#pragma once

#include <cstdint>

#include "kineo/draw/layout.hpp"
#include "kineo/draw/skin.hpp"
#include "kineo/model/color.hpp"
#include "kineo/model/properties.hpp"

namespace kineo {

/// Where and how one sprite is drawn.
struct Placement {
    Vec2 position{};
    float rotation = 0;  ///< Radians.
    Vec2 scale{1, 1};
    bool flip_x = false;  ///< About the clip's origin, before the rest.
    bool flip_y = false;
    Color tint = white;  ///< Multiplies the final colour.
    Paint paint{};       ///< Its colour acts after each part's own; its blend is for parts whose own is normal.
    /// A sprite with effects is drawn as one layer, and its tint and paint come last. So is one of several parts,
    /// all of normal blend, while its `alpha` is below 1. No other is, unless `isolated`.
    Properties properties{};
    std::uint32_t seed = 0;  ///< Picks the bands of the glitch effect.
    Layout layout{};
    Skin skin{};
    bool isolated = false;  ///< Draws several parts as one layer, so that they do not blend with one another.

    friend bool operator==(const Placement&, const Placement&) = default;
};

}  // namespace kineo

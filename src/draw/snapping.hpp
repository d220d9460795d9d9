#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "draw/sprite_core.hpp"

// The camera is rounded once, then each root, then offsets from the root. So a pan moves everything by the same whole
// pixels, and a family moves as one piece. A sprite that stands alone has each edge rounded where it lies, so that
// tiles which meet in the game's space meet on the target.
namespace kineo::detail {

/// Whether it keeps edges along the axes, but for the rounding of a sine or cosine.
[[nodiscard]] inline bool is_upright(const Affine& m) {
    return std::min(std::abs(m.a) + std::abs(m.d), std::abs(m.b) + std::abs(m.c)) <=
           1e-6F * (std::abs(m.a) + std::abs(m.b) + std::abs(m.c) + std::abs(m.d));
}

/// A little over a half, so that a sum that should end in .5 rounds up whichever way its last bit fell.
inline constexpr float rounding_offset = 0.5F + 1.F / 2048;

[[nodiscard]] inline Vec2 rounded(Vec2 v) {
    return {std::floor(v.x + rounding_offset), std::floor(v.y + rounding_offset)};
}

/// A corner that is `c` from the sprite's position lands at `camera × (position + c)`, without the camera's
/// translation, rounded if `rounds_corners`, plus `shift`.
struct Snapped {
    Vec2 position;
    Vec2 shift;
    bool rounds_corners;
};

class Snapper {
public:
    explicit Snapper(const View& view)
        : camera_{view.camera.a, view.camera.b, view.camera.c, view.camera.d, 0, 0},
          origin_{rounded({view.camera.tx, view.camera.ty})},
          grid_{grid_for(std::max(std::abs(camera_.a), std::abs(camera_.b)))},
          y_axis_{view.y_axis},
          is_upright_{is_upright(camera_)} {}

    /// `family` is null unless the sprite has a parent.
    [[nodiscard]] Snapped operator()(const SpriteCore& core, Vec2 position, const RootAndOffset* family,
                                     bool snaps_corners) const {
        if (!is_upright_) return {position, origin_, false};
        const bool upright = core.axes.across == Vec2{} || is_upright(core.axes.at({}));
        const bool rounds_corners = upright && snaps_corners;
        if (rounds_corners && !core.has(Feature::parent | Feature::children)) {
            return {has_exact_corners(core.axes) ? on_grid(position) : position, origin_, true};
        }

        const auto [root, offset] = family != nullptr ? *family : RootAndOffset{position};
        const Vec2 shift = origin_ + rounded(camera_ * on_grid(root));
        if (rounds_corners || !upright) return {offset, shift, rounds_corners};
        const Vec2 clip_origin = camera_ * (for_y_axis(core.axes.at(offset), y_axis_) * -core.pivot);
        return {offset, shift + (rounded(clip_origin) - clip_origin), false};
    }

private:
    /// Whether the scale is one such as 1, 2 or 0.75, which leaves whole corners on the grid.
    static bool has_exact_corners(const Axes& axes) {
        constexpr std::uint64_t low_mantissa_bits = 0x0000'FFFF'0000'FFFF;
        return (std::bit_cast<std::uint64_t>(axes.diagonal) & low_mantissa_bits) == 0;
    }

    /// Adding this and taking it away again rounds to a grid of between 1/256 and 1/128 of a pixel at this zoom: the
    /// last of a float's 23 bits is worth 2⁻⁸ in a number of about 2¹⁵.
    static float grid_for(float zoom) {
        constexpr std::uint32_t exponent_bits = 0x7F80'0000;
        const auto power_of_two = std::bit_cast<float>(std::bit_cast<std::uint32_t>(zoom) & exponent_bits);
        return 1.5F * (1 << 15) / std::max(power_of_two, 1e-9F);
    }

    /// Drops a position's low bits, so that adding a corner to it is exact and a sprite's size does not flicker.
    [[nodiscard]] Vec2 on_grid(Vec2 v) const { return {(v.x + grid_) - grid_, (v.y + grid_) - grid_}; }

    Affine camera_;
    Vec2 origin_;
    float grid_;
    YAxis y_axis_;
    bool is_upright_;
};

}  // namespace kineo::detail

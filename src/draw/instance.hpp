#pragma once

#include <cstdint>

#include "draw/colors.hpp"
#include "draw/prepared_frames.hpp"
#include "kineo/draw/placement.hpp"
#include "kineo/draw/view.hpp"

namespace kineo::detail {

/// What a sprite has beyond a matrix, an anchor and a tint.
enum class Feature : std::uint32_t {
    hidden = 1U << 0,
    flip_x = 1U << 1,
    flip_y = 1U << 2,
    parent = 1U << 3,
    children = 1U << 4,
    layout = 1U << 5,
    size = 1U << 6,
    nine_slice = 1U << 7,
    skin = 1U << 8,
    paint = 1U << 9,
    properties = 1U << 10,  ///< Some may differ from their defaults.
    effects = 1U << 11,     ///< Likewise.
    isolated = 1U << 12,
    held_color = 1U << 13,  ///< The colour changes of its frames have left other than white.
    faded = 1U << 14,       ///< Of an instance: its `Properties::alpha`, times its ancestors', is below 1.
    needs_pose = 1U << 15,  ///< Of an instance: it is left to `write_sprite`.
};

[[nodiscard]] constexpr Feature operator|(Feature a, Feature b) {
    return static_cast<Feature>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

/// The part of a sprite's placement that every sprite has and that seldom changes, ready for the kernel.
struct alignas(32) SpriteCore {
    Vec2 x_axis{1, 0};  ///< The columns of its matrix, flips included.
    Vec2 y_axis{0, 1};
    Vec2 pivot{};  ///< The point of the clip's space that goes to the sprite's position.
    Color tint = white;
    std::uint32_t features = 0;

    /// Whether it has any of these.
    [[nodiscard]] constexpr bool has(Feature any) const { return (features & static_cast<std::uint32_t>(any)) != 0; }
    constexpr void set(Feature feature, bool on = true) {
        const auto bits = static_cast<std::uint32_t>(feature);
        features = on ? features | bits : features & ~bits;
    }

    [[nodiscard]] constexpr Affine matrix(Vec2 position) const {
        return {x_axis.x, x_axis.y, y_axis.x, y_axis.y, position.x, position.y};
    }
    constexpr void set_axes(const Affine& matrix) {
        x_axis = {matrix.a, matrix.b};
        y_axis = {matrix.c, matrix.d};
    }
    constexpr void scale_axes(Vec2 factor) {
        x_axis = x_axis * factor.x;
        y_axis = y_axis * factor.y;
    }
    constexpr void fade(float alpha) {
        tint = faded(tint, alpha);
        set(Feature::faded, !(alpha >= 1));
    }
};

/// One sprite on its way through the pipeline: what the resolve stage makes and the emit stage reads.
struct Instance {
    SpriteCore core{};
    Vec2 position{};  ///< In the game's space.
    const PreparedFrame* frame = &no_frame;
    RunKey key = no_run;
    std::uint32_t first_quad = 0;  ///< Where in the list its quads go.
    std::uint32_t row = 0;         ///< In its world.
    /// Only of one that has a parent: `position` as its root's and the offset from that, which are snapped apart.
    Vec2 root{};
    Vec2 offset{};
};

/// Whether it takes more than one run, or layers, or more of its pose than which frame it shows.
[[nodiscard]] inline bool needs_pose(const Instance& sprite) {
    return sprite.core.has(Feature::needs_pose) || sprite.frame->key == no_run;
}

[[nodiscard]] constexpr Affine flipped(const Affine& m, bool flip_x, bool flip_y) {
    const float x = flip_x ? -1 : 1;
    const float y = flip_y ? -1 : 1;
    return {m.a * x, m.b * x, m.c * y, m.d * y, m.tx, m.ty};
}

/// Converts between a sprite's matrix and one that takes Y-down art, in either direction.
[[nodiscard]] constexpr Affine for_y_axis(const Affine& sprite, YAxis y_axis) {
    return flipped(sprite, false, y_axis == YAxis::up);
}

/// From the sprite's own space to the game's.
[[nodiscard]] inline Affine matrix_of(const Placement& placement) {
    const Affine resting = flipped(Transform{placement.position, placement.rotation, placement.scale}.matrix(),
                                   placement.flip_x, placement.flip_y);
    const Properties& tweened = placement.properties;
    const bool moves = tweened.position != Vec2{} || tweened.scale != Vec2{1, 1} || tweened.rotation != 0;
    return moves ? tweened.applied_to(resting) : resting;
}

[[nodiscard]] inline Rect box_of(const AssetData& asset, ClipId clip) {
    return clip == ClipId::none ? Rect{} : asset.clips[index(clip)].box;
}

[[nodiscard]] constexpr Vec2 pivot_of(const Layout& layout, const Rect& box) {
    return layout.anchor ? Vec2{box.x + layout.anchor->x * box.width, box.y + layout.anchor->y * box.height} : Vec2{};
}

[[nodiscard]] constexpr Vec2 size_factor(const Layout& layout, const Rect& box) {
    return layout.size && !box.empty() ? Vec2{layout.size->x / box.width, layout.size->y / box.height} : Vec2{1, 1};
}

}  // namespace kineo::detail

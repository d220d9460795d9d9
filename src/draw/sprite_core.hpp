#pragma once

#include <cstdint>

#include "draw/colors.hpp"
#include "draw/prepared_frames.hpp"
#include "kineo/draw/placement.hpp"
#include "kineo/draw/view.hpp"

namespace kineo::detail {

/// What a sprite has beyond a matrix, an anchor and a tint.
enum class Feature : std::uint32_t {
    blend = 0xF,  ///< These bits hold its paint's `Blend`.
    hidden = 1U << 4,
    hidden_by_parent = 1U << 5,
    flip_x = 1U << 6,
    flip_y = 1U << 7,
    parent = 1U << 8,
    children = 1U << 9,
    anchor = 1U << 10,
    size = 1U << 11,
    nine_slice = 1U << 12,
    skin = 1U << 13,
    multiplied_color = 1U << 14,  ///< Its paint has a colour that vertices can hold.
    added_color = 1U << 15,       ///< Its paint has any other colour.
    held_color = 1U << 16,        ///< The colour changes of its frames have left other than white.
    // Of its `Properties`, those that may differ from their defaults.
    properties = 1U << 17,    ///< Any.
    tweened_axes = 1U << 18,  ///< Its scale or rotation.
    tweened_alpha = 1U << 19,
    effects = 1U << 20,
    faded = 1U << 21,  ///< Its `Properties::alpha`, times its ancestors', is below 1.
    isolated = 1U << 22,
    cuts_layer = 1U << 23,  ///< Its blend has no meaning outside a layer.
    resolved = 1U << 24,    ///< Its core holds what its world has worked out, and not what it was given.
    pending = 1U << 25,     ///< Its world will work that out again at the next draw.
    behind = 1U << 26,      ///< It is on a point that was behind its parent at the last draw.
    mirrored = 1U << 27,    ///< Its playback flips it, on top of `flip_x`.
    skeleton = 1U << 28,    ///< Its asset has one, so it shows no frame.
};

[[nodiscard]] constexpr Feature operator|(Feature a, Feature b) { return static_cast<Feature>(index(a) | index(b)); }

inline constexpr Feature any_hidden = Feature::hidden | Feature::hidden_by_parent;
inline constexpr Feature any_layout = Feature::anchor | Feature::size;
/// The emit kernel does not take such a sprite whole.
inline constexpr Feature needs_pose = Feature::nine_slice | Feature::effects | Feature::cuts_layer;

/// A matrix without its translation, in the order that the kernel multiplies by: (a, d) and (c, b).
struct Axes {
    Vec2 diagonal{1, 1};
    Vec2 across{};

    [[nodiscard]] static constexpr Axes of(const Affine& m) { return {{m.a, m.d}, {m.c, m.b}}; }
    [[nodiscard]] constexpr Affine at(Vec2 position) const {
        return {diagonal.x, across.y, across.x, diagonal.y, position.x, position.y};
    }
    /// With a scaling that acts first.
    [[nodiscard]] constexpr Axes scaled(Vec2 factor) const {
        return {{diagonal.x * factor.x, diagonal.y * factor.y}, {across.x * factor.y, across.y * factor.x}};
    }

    friend constexpr Vec2 operator*(const Axes& m, Vec2 v) {
        return {m.diagonal.x * v.x + m.across.x * v.y, m.diagonal.y * v.y + m.across.y * v.x};
    }
    friend constexpr Axes operator*(const Axes& m, const Axes& n) {
        return {{m.diagonal.x * n.diagonal.x + m.across.x * n.across.y,
                 m.diagonal.y * n.diagonal.y + m.across.y * n.across.x},
                {m.diagonal.x * n.across.x + m.across.x * n.diagonal.y,
                 m.diagonal.y * n.across.y + m.across.y * n.diagonal.x}};
    }
};

/// All that the emit kernel reads of a sprite, but for its position and its frame.
struct alignas(32) SpriteCore {
    Axes axes{};   ///< Flips included.
    Vec2 pivot{};  ///< The point of the clip's space that goes to the sprite's position.
    Color tint = white;
    std::uint32_t features = 0;

    /// Whether it has any of these.
    [[nodiscard]] constexpr bool has(Feature any) const { return (features & index(any)) != 0; }
    constexpr void set(Feature feature, bool on = true) {
        features = (features & ~index(feature)) | (on ? index(feature) : 0);
    }
    [[nodiscard]] constexpr Blend blend() const { return static_cast<Blend>(features & index(Feature::blend)); }

    constexpr void set_paint_features(const Paint& paint) {
        const std::optional<Color> color = as_vertex_color(paint.color);
        set(Feature::blend, false);
        features |= index(paint.blend);
        set(Feature::cuts_layer, needs_layer(paint.blend));
        set(Feature::multiplied_color, color && color != white);
        set(Feature::added_color, !color);
    }
    constexpr void fade(float alpha) {
        tint = faded(tint, alpha);
        set(Feature::faded, !(alpha >= 1));
    }
};

/// A child's position as its root's and the offset from that, which are snapped apart.
struct RootAndOffset {
    Vec2 root{};
    Vec2 offset{};
};

/// Whether the sprite is one run of its frame's prepared quads, with no layer around them.
[[nodiscard]] constexpr bool is_one_run(const SpriteCore& core, const FrameQuads& frame) {
    return frame.key != no_run && !core.has(needs_pose) &&
           (frame.count == 1 || !core.has(Feature::faded | Feature::isolated)) &&
           (frame.is_white || !core.has(Feature::multiplied_color | Feature::added_color));
}

[[nodiscard]] constexpr Affine flipped(const Affine& m, bool flip_x, bool flip_y) {
    // Flips cannot be predicted, so they are not branched on.
    const auto x = static_cast<float>(1 - 2 * static_cast<int>(flip_x));
    const auto y = static_cast<float>(1 - 2 * static_cast<int>(flip_y));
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

[[nodiscard]] constexpr Vec2 point_in(const Rect& box, Vec2 fraction) {
    return {box.x + fraction.x * box.width, box.y + fraction.y * box.height};
}

[[nodiscard]] constexpr Vec2 pivot_of(const Layout& layout, const Rect& box) {
    return layout.anchor ? point_in(box, *layout.anchor) : Vec2{};
}

[[nodiscard]] constexpr Vec2 size_factor(const Layout& layout, const Rect& box) {
    return layout.size && !box.empty() ? Vec2{layout.size->x / box.width, layout.size->y / box.height} : Vec2{1, 1};
}

}  // namespace kineo::detail

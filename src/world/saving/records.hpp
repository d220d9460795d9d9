#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "world/hits/hit_tests.hpp"
#include "world/saving/fields.hpp"
#include "world/time_scales.hpp"
#include "world/transforms/placements.hpp"

// A saved world is, in this order:
//  - its version, its two clocks, its y-sort settings and its `Handles`;
//  - for each sprite: its playback, its animator, its skin, a `SpriteRecord` and its skeleton;
//  - a list of `LinkRecord`;
//  - each sprite's tweens, and then the game's numbers.
// It holds nothing that can be worked out from the rest.
namespace kineo::detail {

inline constexpr std::uint32_t saved_world_version = 1;

/// The part of a placement that tweens can write.
struct TweenedRecord {
    Vec2 position{};
    Color tint = white;
    Paint paint{};
    Layout layout{};

    [[nodiscard]] static TweenedRecord of(const Placements& placements, Row row) {
        return {placements.positions[row], placements.own(row).tint, placements.paints[row], placements.layout(row)};
    }
};

struct TimeRecord {
    std::int32_t scale = unit_speed;
    Flicks frozen_for{};
    bool graph_waits = false;
    std::int64_t lead = 0;  ///< How far the sprite's clock is ahead of the world's.
    std::int32_t remainder = 0;

    friend bool operator==(const TimeRecord&, const TimeRecord&) = default;
};

struct SpriteRecord {
    TweenedRecord tweened{};
    Axes axes{};  ///< Flips and mirroring included.
    RotationAndScale rotation_and_scale{};
    bool flip_x = false;
    bool flip_y = false;
    bool hidden = false;
    bool isolated = false;
    std::uint32_t seed = 0;
    float order = 0;
    std::uint64_t user_data = 0;
    HitSettings hit_settings{};
    TimeRecord time{};
};

/// A parent's are in the order that they were attached, since that decides which ids their removal frees first.
struct LinkRecord {
    SpriteId child{};
    SpriteId parent{};
    std::optional<std::string> point{};
    bool share_clock = false;
    Inherited inherit{};
};

void layout_fields(const auto& io, auto& layout) {
    io.optional(layout.anchor, io);
    io.optional(layout.size, io);
    io.optional(layout.nine_slice, [&](auto& slice) {
        io.optional(slice.border, io);
        io(slice.border_scale, slice.tile, slice.max_tiles);
    });
}

void sprite_fields(const auto& io, auto& sprite) {
    io(sprite.tweened.position, sprite.tweened.tint);
    io.unless_default(sprite.tweened.paint, [&](auto& paint) {
        io(paint.color.mul, paint.color.add);
        io.choice(paint.blend, Blend::alpha);
    });
    layout_fields(io, sprite.tweened.layout);
    io(sprite.axes.diagonal, sprite.axes.across);
    io.unless_default(sprite.rotation_and_scale, [&](auto& given) { io(given.rotation, given.scale); });
    io(sprite.flip_x, sprite.flip_y, sprite.hidden, sprite.isolated);
    io.unless_default(sprite.seed, io);
    io.unless_default(sprite.order, io);
    io.unless_default(sprite.user_data, io);
    io.unless_default(sprite.hit_settings, [&](auto& hits) { io(hits.teams, hits.hittable); });
    io.unless_default(
        sprite.time, [&](auto& time) { io(time.scale, time.frozen_for, time.graph_waits, time.lead, time.remainder); });
}

void link_fields(const auto& io, auto& link) {
    io(link.child, link.parent, link.share_clock);
    io.optional(link.point, io);
    io.unless_default(link.inherit,
                      [&](auto& it) { io(it.rotation, it.scale, it.flips, it.tweens, it.alpha, it.color); });
}

}  // namespace kineo::detail

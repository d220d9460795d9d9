#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "kineo/model/asset.hpp"

namespace kineo {

namespace detail {

/// What a `DrawList` needs of most poses.
struct ShownFrame {
    std::uint32_t frame = 0;  ///< Counted through the whole asset.
    bool mirrored = false;
    bool is_plain = false;  ///< It is a frame with no phase and no colour. If not, drawing takes the whole pose.
};

}  // namespace detail

/// What a sprite looks like at one moment: a frame of an asset, with the frame's motion applied. It keeps the asset
/// alive.
class Pose {
public:
    /// Shows nothing.
    Pose() = default;
    /// Shows nothing if there is no such clip or frame. `phase` is the fraction of the frame's time that has passed, in
    /// 0..1, and `color` is what the `ColorChange`s of earlier frames have left.
    Pose(Asset asset, ClipRef clip, std::uint32_t frame, float phase = 0, Color color = white);

    [[nodiscard]] const Asset& asset() const { return asset_; }
    [[nodiscard]] ClipId clip() const { return clip_; }
    /// The frame's index in its clip.
    [[nodiscard]] std::uint32_t frame() const { return frame_index_; }
    /// The time in the clip: the frame's start, unless the clip has motion or is a skeleton's.
    [[nodiscard]] Flicks time() const;
    /// The frame itself; an empty frame if the pose shows nothing.
    [[nodiscard]] const Frame& frame_data() const;

    /// The frame's parts, without its motion.
    [[nodiscard]] std::span<const Part> parts() const { return asset_.parts(frame_data()); }
    /// The frame's shapes, without its motion.
    [[nodiscard]] std::span<const Shape> shapes() const { return asset_.shapes(frame_data()); }
    /// The frame's attachment points, without its motion.
    [[nodiscard]] std::span<const Point> points() const { return asset_.points(frame_data()); }
    /// The frame's first point of that name, or null.
    [[nodiscard]] const Point* find_point(std::string_view name) const;

    /// The offset that the frame's motion adds to every part.
    [[nodiscard]] Vec2 offset() const;
    /// The colour that the frame's motion uses in place of every part's own, if any.
    [[nodiscard]] std::optional<ColorTransform> part_color() const;
    /// One of `shapes`, with its motion.
    [[nodiscard]] Shape shape(std::size_t index) const;
    /// The same without allocating: the result has no name or vertices, and a polygon's are written to `vertices`,
    /// which is `vertex_count` long.
    [[nodiscard]] Shape shape(std::size_t index, std::span<Vec2> vertices) const;
    [[nodiscard]] std::size_t vertex_count(std::size_t index) const;
    /// The colour set by this frame's and earlier frames' colour changes. It multiplies the sprite.
    [[nodiscard]] Color color() const { return asset_.color_change(frame_data()).applied_to(color_); }
    /// The colour that earlier frames' changes have left, without this frame's.
    [[nodiscard]] Color earlier_color() const { return color_; }
    /// The bounds of the parts, in the clip's space.
    [[nodiscard]] Rect bounds() const;
    /// Whether it is drawn and placed flipped left to right, on top of a placement's `flip_x`. What the calls above
    /// give is as authored.
    [[nodiscard]] bool mirrored() const { return shown_.mirrored; }
    void set_mirrored(bool mirrored) { shown_.mirrored = mirrored; }

private:
    friend class DrawList;
    friend class Player;
    /// The asset has this clip.
    // NOLINTNEXTLINE(modernize-pass-by-value)
    Pose(const Asset& asset, ClipId clip, std::uint32_t frame, Color color, detail::ShownFrame shown)
        : asset_{asset}, clip_{clip}, frame_index_{frame}, color_{color}, shown_{shown} {}
    [[nodiscard]] detail::ShownFrame shown_frame() const { return shown_; }

    Asset asset_;
    ClipId clip_ = ClipId::none;
    std::uint32_t frame_index_ = 0;
    float phase_ = 0;
    Color color_ = white;
    detail::ShownFrame shown_;
};

}  // namespace kineo

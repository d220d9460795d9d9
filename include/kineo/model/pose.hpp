#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "kineo/model/asset.hpp"

namespace kineo {

/// What a sprite looks like at one moment: a frame of an asset, which it keeps alive.
class Pose {
public:
    /// Shows nothing.
    Pose() = default;
    /// Shows nothing if there is no such clip or frame.
    Pose(Asset asset, ClipRef clip, std::uint32_t frame);

    [[nodiscard]] const Asset& asset() const { return asset_; }
    [[nodiscard]] ClipId clip() const { return clip_; }
    /// Within the clip.
    [[nodiscard]] std::uint32_t frame_index() const { return frame_index_; }
    /// An empty frame if the pose shows nothing.
    [[nodiscard]] const Frame& frame() const;

    [[nodiscard]] std::span<const Part> parts() const { return asset_.parts(frame()); }
    [[nodiscard]] std::span<const Shape> shapes() const { return asset_.shapes(frame()); }
    [[nodiscard]] std::span<const Point> points() const { return asset_.points(frame()); }
    /// The frame's first point of that name, or null.
    [[nodiscard]] const Point* find_point(std::string_view name) const;

private:
    Asset asset_;
    ClipId clip_ = ClipId::none;
    std::uint32_t frame_index_ = 0;
};

}  // namespace kineo

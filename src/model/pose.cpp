#include "kineo/model/pose.hpp"

#include <algorithm>
#include <cmath>

namespace kineo {
namespace {

Vec2 between(Vec2 from, Vec2 to, float progress) { return from + (to - from) * progress; }

Vec2 value_of(const std::optional<Glide<Vec2>>& glide, float phase) {
    return glide ? between(glide->from, glide->to, glide->progress(phase)) : Vec2{};
}

Rect moved(const Rect& rect, Vec2 offset) { return {rect.x + offset.x, rect.y + offset.y, rect.width, rect.height}; }

}  // namespace

Pose::Pose(Asset asset, ClipRef clip, std::uint32_t frame, float phase, Color color)
    : asset_{std::move(asset)},
      clip_{asset_.find(clip)},
      frame_index_{frame},
      phase_{phase > 0 ? std::min(phase, 1.0F) : 0},
      color_{color} {}

const Frame& Pose::frame_data() const {
    static constexpr Frame empty;
    if (clip_ == ClipId::none) return empty;
    const std::span<const Frame> frames = asset_.frames(asset_.clip(clip_));
    return frame_index_ < frames.size() ? frames[frame_index_] : empty;
}

const Point* Pose::find_point(std::string_view name) const {
    const auto found = std::ranges::find(points(), name, &Point::name);
    return found == points().end() ? nullptr : &*found;
}

Vec2 Pose::offset() const {
    const Motion* motion = asset_.motion(frame_data());
    return motion != nullptr ? value_of(motion->offset, phase_) : Vec2{};
}

std::optional<ColorTransform> Pose::part_color() const {
    const Motion* motion = asset_.motion(frame_data());
    if (motion == nullptr || !motion->color) return std::nullopt;
    const Glide<ColorTransform>& glide = *motion->color;
    const float progress = glide.progress(phase_);
    // An ease may overshoot, but no further than a colour can go.
    const auto channel = [&](float from, float to, float least) {
        const float value =
            std::clamp(from + (to - from) * progress, std::min({least, from, to}), std::max({1.0F, from, to}));
        return std::round(value * 255) / 255;
    };
    ColorTransform color;
    for (std::size_t i = 0; i < 4; ++i) {
        color.mul[i] = channel(glide.from.mul[i], glide.to.mul[i], 0);
        color.add[i] = channel(glide.from.add[i], glide.to.add[i], -1);
    }
    return color;
}

Shape Pose::shape(std::size_t index) const {
    Shape shape = shapes()[index];
    const Motion* motion = asset_.motion(frame_data());
    if (motion == nullptr) return shape;
    const auto own = std::ranges::find(motion->shapes, index, &ShapeMotion::shape);
    if (own == motion->shapes.end()) return shape;

    shape.center = shape.center + value_of(own->offset, phase_);
    const std::optional<Glide<std::vector<Vec2>>>& glide = own->outline;
    if (!glide) return shape;
    std::vector<Vec2> outline = glide->from;
    const float progress = glide->progress(phase_);
    for (std::size_t i = 0; i < outline.size(); ++i) outline[i] = between(outline[i], glide->to[i], progress);
    if (shape.kind == ShapeKind::polygon) {
        shape.vertices = std::move(outline);
    } else {
        shape.half_size = {std::max(outline[0].x, 0.0F), std::max(outline[0].y, 0.0F)};
    }
    return shape;
}

Rect Pose::bounds() const { return moved(asset_.bounds(frame_data()), offset()); }

Rect Asset::bounds(const Frame& frame) const {
    Rect all;
    for (const Part& part : parts(frame)) all = unite(all, kineo::bounds(quad(part)));
    return all;
}

Rect Asset::bounds(const Clip& clip) const {
    constexpr int samples = 32;
    Rect all;
    for (const Frame& frame : frames(clip)) {
        const Rect own = bounds(frame);
        const Motion* glides = motion(frame);
        if (glides == nullptr) all = unite(all, own);
        for (int i = 0; glides != nullptr && i <= samples; ++i) {
            all = unite(all, moved(own, value_of(glides->offset, static_cast<float>(i) / samples)));
        }
    }
    return all;
}

}  // namespace kineo

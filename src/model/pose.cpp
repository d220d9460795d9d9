#include "kineo/model/pose.hpp"

#include <algorithm>
#include <cmath>
#include "model/authored.hpp"

namespace kineo {
namespace {

/// Two keys of a curve, and the share of the second in their blend.
struct KeyBlend {
    KeyPair keys;
    float weight = 0;
};

/// `curve` is one of `motion`'s, and is not empty.
template <class T>
KeyBlend blend_at(const KeyframeCurve<T>& curve, const Motion& motion, float phase) {
    const auto into_frame = std::chrono::floor<Flicks>((motion.end - motion.start) * static_cast<double>(phase));
    // A key at the frame's later edge belongs to the neighbouring frame.
    const Flicks latest = std::max(motion.start, motion.end) - Flicks{1};
    const KeyPair keys = curve.find(std::min(motion.start + into_frame, latest));
    const auto first = static_cast<float>(curve.progress(keys, motion.start));
    const auto last = static_cast<float>(curve.progress(keys, motion.end));
    return {keys, static_cast<float>(curve.eases[keys.to](first + (last - first) * phase))};
}

Vec2 blended(const KeyframeCurve<Vec2>& curve, KeyBlend blend, std::size_t channel = 0) {
    const Vec2 from = curve.value(blend.keys.from, channel);
    return from + (curve.value(blend.keys.to, channel) - from) * blend.weight;
}

Vec2 offset_at(const KeyframeCurve<Vec2>& curve, const Motion& motion, float phase) {
    return curve.empty() ? Vec2{} : blended(curve, blend_at(curve, motion, phase));
}

const ShapeMotion* curves_of(const Motion* motion, std::size_t shape) {
    if (motion == nullptr) return nullptr;
    const auto curves = std::ranges::find(motion->shapes, shape, &ShapeMotion::shape);
    return curves == motion->shapes.end() ? nullptr : &*curves;
}

Rect moved(const Rect& rect, Vec2 offset) { return {rect.x + offset.x, rect.y + offset.y, rect.width, rect.height}; }

}  // namespace

Pose::Pose(Asset asset, ClipRef clip, std::uint32_t frame, float phase, Color color)
    : asset_{std::move(asset)},
      clip_{asset_.find(clip)},
      frame_index_{frame},
      phase_{phase > 0 ? std::min(phase, 1.0F) : 0},
      color_{color} {
    if (clip_ == ClipId::none) return;
    const detail::AssetData& data = detail::AssetData::of(asset_);
    const Range frames = data.clips[detail::index(clip_)].frames;
    const bool has_color = color != white || data.clip_info[detail::index(clip_)].changes_color;
    shown_ = {.frame = frames.first + frame, .is_plain = frame < frames.count && phase_ == 0 && !has_color};
}

const Frame& Pose::frame_data() const {
    static constexpr Frame empty;
    if (clip_ == ClipId::none) return empty;
    const std::span<const Frame> frames = asset_.frames(asset_.clip(clip_));
    return frame_index_ < frames.size() ? frames[frame_index_] : empty;
}

Flicks Pose::time() const {
    const Frame& shown = frame_data();
    return shown.start + Flicks{std::llround(static_cast<double>(shown.duration.count()) * phase_)};
}

const Point* Pose::find_point(std::string_view name) const {
    const auto found = std::ranges::find(points(), name, &Point::name);
    return found == points().end() ? nullptr : &*found;
}

Vec2 Pose::offset() const {
    const Motion* motion = asset_.motion(frame_data());
    return motion != nullptr ? offset_at(motion->offset, *motion, phase_) : Vec2{};
}

std::optional<ColorTransform> Pose::part_color() const {
    const Motion* motion = asset_.motion(frame_data());
    if (motion == nullptr || motion->color.empty()) return std::nullopt;
    const KeyBlend blend = blend_at(motion->color, *motion, phase_);
    const ColorTransform& first = motion->color.value(blend.keys.from);
    const ColorTransform& second = motion->color.value(blend.keys.to);
    // An ease may overshoot, so the result is clamped.
    const auto channel = [&](float from, float to, float least) {
        const float value =
            std::clamp(from + (to - from) * blend.weight, std::min({least, from, to}), std::max({1.0F, from, to}));
        return std::round(value * 255) / 255;
    };
    ColorTransform color;
    for (std::size_t i = 0; i < 4; ++i) {
        color.mul[i] = channel(first.mul[i], second.mul[i], 0);
        color.add[i] = channel(first.add[i], second.add[i], -1);
    }
    return color;
}

std::size_t Pose::vertex_count(std::size_t index) const {
    const ShapeMotion* curves = curves_of(asset_.motion(frame_data()), index);
    const bool changes = curves != nullptr && !curves->outline.empty() && shapes()[index].kind == ShapeKind::polygon;
    return changes ? curves->outline.channels : shapes()[index].vertices.size();
}

Shape Pose::shape(std::size_t index) const {
    Shape whole = shapes()[index];
    whole.vertices.resize(vertex_count(index));
    const Shape now = shape(index, whole.vertices);
    whole.center = now.center;
    whole.half_size = now.half_size;
    return whole;
}

Shape Pose::shape(std::size_t index, std::span<Vec2> vertices) const {
    const Shape& still = shapes()[index];
    Shape shape{.kind = still.kind, .center = still.center, .half_size = still.half_size};
    std::copy_n(still.vertices.begin(), std::min(still.vertices.size(), vertices.size()), vertices.begin());
    const Motion* motion = asset_.motion(frame_data());
    const ShapeMotion* curves = curves_of(motion, index);
    if (curves == nullptr) return shape;

    shape.center = shape.center + offset_at(curves->offset, *motion, phase_);
    const KeyframeCurve<Vec2>& outline = curves->outline;
    if (outline.empty()) return shape;
    const KeyBlend blend = blend_at(outline, *motion, phase_);
    if (shape.kind == ShapeKind::polygon) {
        for (std::size_t i = 0; i < outline.channels; ++i) vertices[i] = blended(outline, blend, i);
    } else {
        const Vec2 half_size = blended(outline, blend);
        shape.half_size = {std::max(half_size.x, 0.0F), std::max(half_size.y, 0.0F)};
    }
    return shape;
}

Rect Pose::bounds() const { return moved(asset_.bounds(frame_data()), offset()); }

Rect Asset::bounds(const Frame& frame) const {
    Rect all;
    for (const Part& part : parts(frame)) all = unite(all, kineo::bounds(detail::authored_quad(*data_, part)));
    return all;
}

Rect Asset::bounds(const Clip& clip) const {
    constexpr int samples = 32;
    Rect all;
    for (const Frame& frame : frames(clip)) {
        const Rect own = bounds(frame);
        const Motion* curves = motion(frame);
        if (curves == nullptr) all = unite(all, own);
        for (int i = 0; curves != nullptr && i <= samples; ++i) {
            all = unite(all, moved(own, offset_at(curves->offset, *curves, static_cast<float>(i) / samples)));
        }
    }
    return all;
}

}  // namespace kineo

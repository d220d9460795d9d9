#include "formats/achx/curves.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "model/longest_time.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::achx {
namespace {

/// What one frame of the file gives for one curve.
template <class T>
struct FrameKey {
    std::size_t frame = 0;
    std::vector<T> values{};     ///< One for each channel.
    bool skipped = false;        ///< The curve passes this frame by.
    std::optional<Ease> ease{};  ///< Towards the next key. Without one, the values hold.
};

template <class T>
using FrameKeys = std::vector<FrameKey<T>>;

/// The keys of one named shape through a chain.
struct ShapeKeys {
    FrameKeys<Vec2> centers;
    FrameKeys<Vec2> outlines;
    std::map<std::size_t, std::uint32_t> indices;  ///< Its index among the shapes of each frame that has it.
};

/// In the order of the frame's converted shapes.
std::vector<const ShapeBase*> shapes_of(const Frame& frame) {
    std::vector<const ShapeBase*> all;
    if (!frame.shapes) return all;
    const auto add = [&](const auto& shapes) {
        for (const ShapeBase& shape : shapes) all.push_back(&shape);
    };
    add(frame.shapes->rectangles);
    add(frame.shapes->circles);
    add(frame.shapes->polygons);
    return all;
}

bool has_curve(const Frame& frame) {
    return frame.skip_offset_keyframe || frame.skip_color_keyframe || frame.offset_interpolation ||
           frame.color_interpolation || std::ranges::any_of(shapes_of(frame), [](const ShapeBase* shape) {
               return shape->skip_offset_keyframe || shape->skip_size_keyframe || shape->offset_interpolation ||
                      shape->size_interpolation;
           });
}

KeyframeCurve<Vec2> relative_to(const FrameKey<Vec2>& origin, KeyframeCurve<Vec2> curve) {
    for (Vec2& value : curve.values) value = value - origin.values[0];
    return curve;
}

class CurveBuilder {
public:
    CurveBuilder(const Chain& chain, std::span<FrameDraft> frames) : chain_{chain}, frames_{frames} {
        // Validation refuses the durations that are clamped here.
        for (const FrameDraft& frame : frames) {
            starts_.push_back(starts_.back() + std::clamp(frame.duration, {}, detail::longest_time - starts_.back()));
        }
    }

    std::vector<std::string> run(std::span<const ColorTransform> colors) && {
        FrameKeys<Vec2> offsets;
        FrameKeys<ColorTransform> tints;
        for (std::size_t i = 0; i < frames_.size(); ++i) {
            const Frame& frame = chain_.frames[i];
            offsets.push_back({i,
                               {Vec2{frame.relative_x, -frame.relative_y}},
                               frame.skip_offset_keyframe,
                               ease(frame.offset_interpolation, frame.offset_easing)});
            if (!colors.empty()) {
                tints.push_back(
                    {i, {colors[i]}, frame.skip_color_keyframe, ease(frame.color_interpolation, frame.color_easing)});
            }
            add_shape_keys(i);
        }
        for_each_curve(
            offsets, [&](const auto& key, const auto& curve) { motions_[key.frame].offset = relative_to(key, curve); });
        for_each_curve(tints, [&](const auto& key, const auto& curve) { motions_[key.frame].color = curve; });
        for (const auto& [name, keys] : shapes_) add_shape_curves(keys);
        for (auto& [frame, motion] : motions_) {
            motion.start = starts_[frame];
            motion.end = starts_[frame + 1];
            frames_[frame].motion = std::make_shared<const Motion>(std::move(motion));
        }
        return {warnings_.begin(), warnings_.end()};
    }

private:
    void add_shape_keys(std::size_t frame) {
        const std::vector<const ShapeBase*> sources = shapes_of(chain_.frames[frame]);
        for (std::uint32_t i = 0; i < sources.size(); ++i) {
            const Shape& shape = frames_[frame].shapes[i];
            const ShapeBase& source = *sources[i];
            ShapeKeys& keys = shapes_[{shape.name, shape.kind}];
            if (!keys.indices.emplace(frame, i).second) continue;
            keys.centers.push_back({frame,
                                    {shape.center},
                                    source.skip_offset_keyframe,
                                    ease(source.offset_interpolation, source.offset_easing)});
            keys.outlines.push_back({frame,
                                     shape.kind == ShapeKind::polygon ? shape.vertices : std::vector{shape.half_size},
                                     source.skip_size_keyframe, ease(source.size_interpolation, source.size_easing)});
        }
    }

    void add_shape_curves(const ShapeKeys& keys) {
        std::map<std::size_t, ShapeMotion> by_frame;
        for_each_curve(keys.centers, [&](const auto& key, const auto& curve) {
            by_frame[key.frame].offset = relative_to(key, curve);
        });
        for_each_curve(keys.outlines, [&](const auto& key, const auto& curve) { by_frame[key.frame].outline = curve; });
        for (auto& [frame, motion] : by_frame) {
            motion.shape = keys.indices.at(frame);
            motions_[frame].shapes.push_back(std::move(motion));
        }
    }

    /// Calls `use` for each frame that shows other values than its own, with the one or two keys that it shows.
    template <class T, class Use>
    void for_each_curve(const FrameKeys<T>& keys, Use use) const {
        for (auto key = keys.begin(), next = key; key != keys.end(); key = next) {
            next = std::find_if(key + 1, keys.end(), [](const FrameKey<T>& other) { return !other.skipped; });
            const bool wraps = next == keys.end();
            const FrameKey<T>& target = wraps ? keys.front() : *next;
            const Flicks start = starts_[key->frame];
            const Flicks end = starts_[target.frame] + (wraps ? starts_.back() : Flicks{});
            const bool moves = key->ease && end > start && (!wraps || (chain_.loop && !chain_.ping_pong));

            KeyframeCurve<T> curve{.channels = key->values.size()};
            curve.add(start, {}, key->values);
            // A polygon cannot blend into one with another number of vertices.
            if (moves && target.values.size() == curve.channels)
                curve.add(end, key->ease.value_or(Ease{}), target.values);
            for (auto frame = moves ? key : key + 1; frame != next; ++frame) use(*frame, curve);
        }
    }

    std::optional<Ease> ease(const CurveName& interpolation, const CurveName& easing) {
        static constexpr std::array<std::pair<std::string_view, Curve>, 11> curves{{{"linear", Curve::linear},
                                                                                    {"quadratic", Curve::quadratic},
                                                                                    {"cubic", Curve::cubic},
                                                                                    {"quartic", Curve::quartic},
                                                                                    {"quintic", Curve::quintic},
                                                                                    {"sinusoidal", Curve::sine},
                                                                                    {"exponential", Curve::exponential},
                                                                                    {"circular", Curve::circular},
                                                                                    {"back", Curve::penner_back},
                                                                                    {"bounce", Curve::penner_bounce},
                                                                                    {"elastic", Curve::elastic}}};
        static constexpr std::array<std::pair<std::string_view, Easing>, 4> easings{
            {{"", Easing::out}, {"in", Easing::in}, {"out", Easing::out}, {"inout", Easing::in_out}}};
        const auto folded = [](const CurveName& name) { return detail::fold_case(detail::trim(name.value_or(""))); };
        const auto find = [&](const auto& table, const CurveName& name) {
            return std::ranges::find(table, folded(name), [](const auto& entry) { return entry.first; });
        };

        if (folded(interpolation).empty() || folded(interpolation) == "instant") return std::nullopt;
        const auto curve = find(curves, interpolation);
        if (curve == curves.end()) {
            warnings_.insert(
                concat("the interpolation ", quote(interpolation.value_or("")), " is not known, so the value holds"));
            return std::nullopt;
        }
        if (const auto known = find(easings, easing); known != easings.end()) return Ease{curve->second, known->second};
        warnings_.insert(concat("the easing ", quote(easing.value_or("")), " is not known, so Out is used"));
        return Ease{curve->second, Easing::out};
    }

    const Chain& chain_;
    std::span<FrameDraft> frames_;
    std::vector<Flicks> starts_{Flicks{}};  ///< Each frame's start, and then the chain's end.
    std::map<std::pair<std::string, ShapeKind>, ShapeKeys> shapes_;
    std::map<std::size_t, Motion> motions_;
    std::set<std::string> warnings_;
};

}  // namespace

std::vector<std::string> add_curves(const Chain& chain, std::span<const ColorTransform> colors,
                                    std::span<FrameDraft> frames) {
    if (std::ranges::none_of(chain.frames, has_curve)) return {};
    return CurveBuilder{chain, frames}.run(colors);
}

void reverse_curves(FrameDraft& frame) {
    if (!frame.motion) return;
    Motion motion = *frame.motion;
    std::swap(motion.start, motion.end);
    frame.motion = std::make_shared<const Motion>(std::move(motion));
}

}  // namespace kineo::achx

#include "formats/achx/curves.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::achx {
namespace {

/// One frame's say in one curve.
template <class T>
struct Mark {
    std::size_t frame = 0;
    T value{};
    bool skipped = false;
    std::optional<Ease> ease{};  ///< Towards the next key. Without one the value holds.
};

template <class T>
using Marks = std::vector<Mark<T>>;

using Outline = std::vector<Vec2>;

/// One named shape through a chain.
struct ShapeMarks {
    Marks<Vec2> centers;
    Marks<Outline> outlines;
    std::map<std::size_t, std::uint32_t> positions;  ///< Among the shapes of each frame that has it.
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

Glide<Vec2> less(Glide<Vec2> glide, Vec2 own) {
    glide.from = glide.from - own;
    glide.to = glide.to - own;
    return glide;
}

class CurveMaker {
public:
    CurveMaker(const Chain& chain, std::span<FrameDraft> frames) : chain_{chain}, frames_{frames} {
        starts_.push_back(0);
        for (const FrameDraft& frame : frames) starts_.push_back(starts_.back() + to_seconds(frame.duration));
    }

    std::vector<std::string> run(std::span<const ColorTransform> colors) && {
        Marks<Vec2> offsets;
        Marks<ColorTransform> tints;
        for (std::size_t i = 0; i < frames_.size(); ++i) {
            const Frame& frame = chain_.frames[i];
            offsets.push_back({i,
                               {frame.relative_x, -frame.relative_y},
                               frame.skip_offset_keyframe,
                               ease(frame.offset_interpolation, frame.offset_easing)});
            if (!colors.empty())
                tints.push_back(
                    {i, colors[i], frame.skip_color_keyframe, ease(frame.color_interpolation, frame.color_easing)});
            mark_shapes(i);
        }
        glide(offsets,
              [&](const auto& mark, const auto& stretch) { motions_[mark.frame].offset = less(stretch, mark.value); });
        glide(tints, [&](const auto& mark, const auto& stretch) { motions_[mark.frame].color = stretch; });
        for (const auto& [name, marks] : shapes_) glide_shape(marks);
        for (auto& [frame, motion] : motions_)
            frames_[frame].motion = std::make_shared<const Motion>(std::move(motion));
        return {complaints_.begin(), complaints_.end()};
    }

private:
    void mark_shapes(std::size_t frame) {
        const std::vector<const ShapeBase*> written = shapes_of(chain_.frames[frame]);
        for (std::uint32_t i = 0; i < written.size(); ++i) {
            const Shape& shape = frames_[frame].shapes[i];
            const ShapeBase& own = *written[i];
            ShapeMarks& marks = shapes_[{shape.name, shape.kind}];
            if (!marks.positions.emplace(frame, i).second) continue;
            marks.centers.push_back(
                {frame, shape.center, own.skip_offset_keyframe, ease(own.offset_interpolation, own.offset_easing)});
            marks.outlines.push_back({frame,
                                      shape.kind == ShapeKind::polygon ? shape.vertices : Outline{shape.half_size},
                                      own.skip_size_keyframe, ease(own.size_interpolation, own.size_easing)});
        }
    }

    void glide_shape(const ShapeMarks& marks) {
        std::map<std::size_t, ShapeMotion> by_frame;
        glide(marks.centers,
              [&](const auto& mark, const auto& stretch) { by_frame[mark.frame].offset = less(stretch, mark.value); });
        glide(marks.outlines, [&](const auto& mark, Glide<Outline> stretch) {
            if (stretch.to.size() != stretch.from.size()) stretch.to = stretch.from;
            by_frame[mark.frame].outline = std::move(stretch);
        });
        for (auto& [frame, motion] : by_frame) {
            motion.shape = marks.positions.at(frame);
            motions_[frame].shapes.push_back(std::move(motion));
        }
    }

    /// Calls `use` with each mark whose frame shows other than its own value, and what it shows.
    template <class T, class Use>
    void glide(const Marks<T>& marks, Use use) const {
        for (auto key = marks.begin(), next = key; key != marks.end(); key = next) {
            next = std::find_if(key + 1, marks.end(), [](const Mark<T>& mark) { return !mark.skipped; });
            const bool wraps = next == marks.end();
            const Mark<T>& goal = wraps ? marks.front() : *next;
            const double start = starts_[key->frame];
            const double length = starts_[goal.frame] + (wraps ? starts_.back() : 0) - start;
            const bool moves = key->ease && length > 0 && (!wraps || (chain_.loop && !chain_.ping_pong));
            const auto gone = [&](std::size_t frame) {
                return moves ? static_cast<float>((starts_[frame] - start) / length) : 0;
            };
            for (auto mark = moves ? key : key + 1; mark != next; ++mark) {
                use(*mark, Glide<T>{key->value, (moves ? goal : *key).value, key->ease.value_or(Ease{}),
                                    gone(mark->frame), gone(mark->frame + 1)});
            }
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
            complaints_.insert(detail::concat("the interpolation ", detail::quote(interpolation.value_or("")),
                                              " is not known, so the value holds"));
            return std::nullopt;
        }
        if (const auto known = find(easings, easing); known != easings.end()) return Ease{curve->second, known->second};
        complaints_.insert(
            detail::concat("the easing ", detail::quote(easing.value_or("")), " is not known, so Out is used"));
        return Ease{curve->second, Easing::out};
    }

    const Chain& chain_;
    std::span<FrameDraft> frames_;
    std::vector<double> starts_;  ///< Of each frame, and then the chain's end, in seconds.
    std::map<std::pair<std::string, ShapeKind>, ShapeMarks> shapes_;
    std::map<std::size_t, Motion> motions_;
    std::set<std::string> complaints_;
};

}  // namespace

std::vector<std::string> add_curves(const Chain& chain, std::span<const ColorTransform> colors,
                                    std::span<FrameDraft> frames) {
    if (std::ranges::none_of(chain.frames, has_curve)) return {};
    return CurveMaker{chain, frames}.run(colors);
}

void reverse_curves(FrameDraft& frame) {
    if (!frame.motion) return;
    const auto reverse = [](auto& glide) {
        if (glide) std::swap(glide->start, glide->end);
    };
    Motion motion = *frame.motion;
    reverse(motion.offset);
    reverse(motion.color);
    for (ShapeMotion& shape : motion.shapes) {
        reverse(shape.offset);
        reverse(shape.outline);
    }
    frame.motion = std::make_shared<const Motion>(std::move(motion));
}

}  // namespace kineo::achx

#include "model/validation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

#include "model/asset_forms.hpp"
#include "model/longest_time.hpp"
#include "model/skeleton_validation.hpp"
#include "model/speed.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

/// Small enough that the product of any two is still finite. False for NaN.
bool is_valid(float value) { return std::abs(value) <= 1e15F; }
bool is_valid(Vec2 v) { return is_valid(v.x) && is_valid(v.y); }
bool is_valid_size(Vec2 size) { return is_valid(size) && size.x >= 0 && size.y >= 0; }
bool is_valid(const Rect& r) { return is_valid(Vec2{r.x, r.y}) && is_valid_size({r.width, r.height}); }
bool is_valid(const Affine& m) {
    return is_valid(std::abs(m.a) + std::abs(m.b) + std::abs(m.c) + std::abs(m.d) + std::abs(m.tx) + std::abs(m.ty));
}
bool is_valid(const std::array<float, 4>& v) {
    return is_valid(std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]) + std::abs(v[3]));
}
bool is_valid(const Paint& paint) {
    return is_valid(paint.color.mul) && is_valid(paint.color.add) && paint.blend <= Blend::alpha;
}
bool is_valid(const BlurFilter& blur) { return is_valid_size(blur.size) && blur.passes >= 1 && blur.passes <= 3; }
bool is_valid(const ShadowFilter& shadow) {
    return is_valid(shadow.blur) && is_valid(shadow.offset) && is_valid(shadow.strength);
}
bool is_valid(const ColorMatrixFilter& m) { return is_valid(m.rows[0]) && is_valid(m.rows[1]) && is_valid(m.rows[2]); }

bool is_valid(const Filter& filter) {
    return std::visit([](const auto& kind) { return is_valid(kind); }, filter);
}

bool is_valid(const std::vector<Vec2>& outline) {
    return std::ranges::all_of(outline, [](Vec2 vertex) { return is_valid(vertex); });
}

bool is_valid(const ColorTransform& color) { return is_valid(Paint{color}); }

bool is_valid(const Borders& b) {
    return is_valid(std::array{b.left, b.top, b.right, b.bottom}) && std::min({b.left, b.top, b.right, b.bottom}) >= 0;
}

/// A curve of a looping clip can have a key in the pass before or after.
bool is_valid_curve_time(Flicks time) { return time >= -2 * longest_time && time <= 2 * longest_time; }

template <class T>
bool is_valid(const KeyframeCurve<T>& curve, std::size_t channels) {
    const std::size_t keys = curve.times.size();
    return curve.channels == channels && channels <= std::numeric_limits<std::uint32_t>::max() &&
           curve.eases.size() == keys && curve.values.size() == keys * channels &&
           std::ranges::is_sorted(curve.times) && std::ranges::all_of(curve.times, is_valid_curve_time) &&
           std::ranges::all_of(curve.values, [](const T& value) { return is_valid(value); });
}

bool is_valid(const ShapeMotion& motion, std::span<const Shape> shapes) {
    if (motion.shape >= shapes.size() || !is_valid(motion.offset, 1)) return false;
    if (shapes[motion.shape].kind == ShapeKind::polygon) return is_valid(motion.outline, motion.outline.channels);
    return is_valid(motion.outline, 1) && std::ranges::all_of(motion.outline.values, is_valid_size);
}

bool is_valid(const Motion& motion, std::span<const Shape> shapes) {
    return is_valid_curve_time(motion.start) && is_valid_curve_time(motion.end) && is_valid(motion.offset, 1) &&
           is_valid(motion.color, 1) &&
           std::ranges::all_of(motion.shapes, [&](const ShapeMotion& shape) { return is_valid(shape, shapes); });
}

std::string describe(const Rect& rect) {
    return concat(rect.width, "x", rect.height, " at (", rect.x, ", ", rect.y, ")");
}

std::string invalid_region_message(const Region& region) {
    return concat("the rectangle ", describe(region.rect), " is out of range or has no texture");
}

template <class Form>
class Validator {
public:
    Validator(const Form& form, const Limits& limits) : form_{form}, limits_{limits} {}

    Diagnostics run() && {
        for (const Texture& texture : form_.asset.textures) check_texture(texture);
        check_regions();
        check_region_sources();
        for (const NamedRegion& named : form_.asset.named_regions) check_named_region(named);
        if (form_.asset.anchor && !is_valid(form_.asset.anchor->box)) {
            diagnostics_.error(form_.place,
                               concat("the anchor box ", describe(form_.asset.anchor->box), " is out of range"));
        }
        for (const auto& clip : form_.asset.clips) check_clip(clip);
        check_skeleton();
        check_total("frames", frames_, limits_.frames);
        check_total("parts", parts_, limits_.parts);
        check_total("visits", visits_, limits_.visits);
        return std::move(diagnostics_);
    }

private:
    enum class RegionState : std::uint8_t { valid, outside_texture, invalid };

    void check_total(std::string_view what, std::size_t count, std::size_t limit) {
        limit = std::min<std::size_t>(limit, std::numeric_limits<std::int32_t>::max());
        if (count <= limit) return;
        diagnostics_.error(form_.place, concat(count, " ", what, " are more than the limit ", what, "=", limit),
                           Cause::over_limit);
    }

    void check_texture(const Texture& texture) {
        for (const auto [width, height] : {texture.size, texture.source ? texture.source->size : Size{}}) {
            if (width >= 0 && height >= 0) continue;
            diagnostics_.error(form_.place, concat("texture ", quote(texture.path), ": the size ", width, "x", height,
                                                   " is negative"));
        }
    }

    // A bad region is only marked here. It is reported where a frame uses it, since a frame has a place in the file.
    void check_regions() {
        regions_.reserve(form_.asset.regions.size());
        for (const auto& [texture, rect] : form_.asset.regions) {
            if (index(texture) >= form_.asset.textures.size() || !is_valid(rect)) {
                regions_.push_back(RegionState::invalid);
                continue;
            }
            const Size size = form_.asset.textures[index(texture)].size;
            const bool inside = rect.x >= 0 && rect.y >= 0 && rect.right() <= static_cast<float>(size.width) &&
                                rect.bottom() <= static_cast<float>(size.height);
            regions_.push_back(inside || size.empty() ? RegionState::valid : RegionState::outside_texture);
        }
    }

    void check_named_region(const NamedRegion& named) {
        const auto report = [&](std::string_view text) {
            diagnostics_.error(form_.place, concat("region ", quote(named.name), ": ", text));
        };
        if (!is_valid(named.matrix)) report("its matrix has a number out of range");
        const std::uint32_t id = index(named.region);
        if (id >= regions_.size()) return report(concat("there is no region ", id));
        if (regions_[id] == RegionState::invalid) report(invalid_region_message(form_.asset.regions[id]));
    }

    void check_region_sources() {
        const auto is_sound = [](const RegionSource& source) { return is_valid(source.rect) && is_valid(source.kept); };
        const auto& sources = form_.asset.region_sources;
        if (sources.size() > regions_.size() || !std::ranges::all_of(sources, is_sound))
            diagnostics_.error(form_.place, "the source of a region is out of range");
    }

    void check_skeleton() {
        const std::optional<Skeleton> skeleton = form_.skeleton();
        std::vector<CheckedClip> clips;
        for (const auto& clip : form_.asset.clips) {
            if (skeleton) {
                clips.push_back({clip.name, clip.timelines, form_.place_of(clip)});
            } else if (clip.timelines != Range{}) {
                diagnostics_.error(form_.place,
                                   concat("clip ", quote(clip.name), ": it has timelines but no skeleton"));
            }
        }
        if (!skeleton) return;
        std::vector<bool> usable_regions;
        usable_regions.reserve(regions_.size());
        for (const RegionState state : regions_) usable_regions.push_back(state != RegionState::invalid);
        SkeletonChecker check{*skeleton, clips, form_.place, limits_};
        validate_skeleton(check, usable_regions, limits_, diagnostics_);
    }

    void check_next(const ClipDraft& clip) {
        if (!clip.next) return;
        if (clip_names_.empty()) {
            for (const ClipDraft& other : form_.asset.clips) clip_names_.insert(other.name);
        }
        if (clip_names_.contains(*clip.next)) return;
        diagnostics_.warning(
            place(), about_clip(concat("next clip ", quote(*clip.next), " not found, so the clip just finishes")));
    }

    void check_next(const Clip& clip) {
        if (!is_none_or_exists(clip.next, form_.asset.clips))
            diagnostics_.error(place(), about_clip("its next clip does not exist"));
    }

    void check_clip(const auto& clip) {
        clip_name_ = clip.name;
        clip_place_ = &form_.place_of(clip);
        warned_about_region_ = false;
        if (!std::isfinite(clip.speed)) {
            diagnostics_.error(place(), about_clip(concat("speed ", clip.speed, " is not finite")));
        } else if (std::abs(clip.speed) > from_millionths(fastest_speed)) {
            diagnostics_.warning(place(), about_clip(concat("speed ", clip.speed, " is cut to 1000")));
        }
        if (const std::optional<Rect> box = clip.box; box && !is_valid(*box)) {
            diagnostics_.error(place(), about_clip(concat("its box ", describe(*box), " is out of range")));
        }
        check_next(clip);

        Flicks length{};
        const auto frames = form_.frames(clip);
        for (frame_ = 0; frame_ < frames.size() && !is_over_limit(); ++frame_) {
            const Flicks duration = frames[frame_].duration;
            if (duration < Flicks{}) error(concat("duration ", to_seconds(duration), " s is negative"));
            check_drawing(form_.drawing(frames[frame_]), 0);
            check_details(form_.details(frames[frame_]));
            if (length <= longest_time) length += std::clamp(duration, Flicks{}, 2 * longest_time);
        }
        if (length > longest_time) diagnostics_.error(place(), about_clip("lasts more than 30 days"));
        frames_ += frames.size();
    }

    void check_details(const FrameDetails& frame) {
        if (frame.motion != nullptr && !is_valid(*frame.motion, frame.shapes))
            error("a curve is out of range or does not fit its shape");
        if (frame.borders && !is_valid(*frame.borders)) error("a nine-slice border is out of range");
        for (const Shape& shape : frame.shapes) check_shape(shape);
        visits_ += frame.points.size();
        for (const Point& point : frame.points) {
            if (!is_valid(point.matrix)) error(concat("point ", quote(point.name), " has a number out of range"));
        }
    }

    void check_shape(const Shape& shape) {
        const Vec2 half = shape.half_size;
        if (!is_valid(shape.center) || !is_valid(half) || !is_valid(shape.vertices)) {
            error(concat("shape ", quote(shape.name), " has a number out of range"));
        } else if (!is_valid_size(half)) {
            error(concat("shape ", quote(shape.name), ": the half size ", half.x, "x", half.y, " is negative"));
        }
    }

    void check_drawing(typename Form::Drawing drawing, std::size_t depth) {
        const auto [parts, groups] = drawing;
        parts_ += parts.size();
        if (is_over_limit()) return;
        for (const auto& part : parts) check_part(part);

        std::vector<std::size_t> open_ends;
        std::size_t previous_first = 0;
        for (const auto& group : groups) {
            const std::size_t first = group.parts.first;
            const std::size_t end = first + group.parts.count;
            while (!open_ends.empty() && open_ends.back() <= first) open_ends.pop_back();
            if (first == end || first < previous_first || end > (open_ends.empty() ? parts.size() : open_ends.back())) {
                return error(
                    concat("the group of parts ", first, " to ", end, " is empty, out of order or does not nest"));
            }
            open_ends.push_back(end);
            previous_first = first;
            if (depth + open_ends.size() > limits_.nesting) {
                return error(concat("groups nest deeper than the limit nesting=", limits_.nesting), Cause::over_limit);
            }
            check_group(group, depth + open_ends.size());
        }
    }

    void check_group(const auto& group, std::size_t depth) {
        const std::span<const Filter> filters = form_.filters(group);
        const Paint& paint = form_.paint(group);
        visits_ += 1 + filters.size();
        if (is_over_limit()) return;
        if (!is_valid(paint) || !std::ranges::all_of(filters, [](const Filter& f) { return is_valid(f); })) {
            error("a group's colour or filter has a number out of range");
        }
        const auto mask = form_.mask(group);
        if (!mask.parts.empty() && (!filters.empty() || paint != Paint{})) {
            error("a group with a mask cannot have filters or paint");
        }
        check_drawing(mask, depth);
    }

    void check_part(const auto& part) {
        // Neighbours in a built asset usually share a paint.
        const Paint& paint = form_.paint(part);
        if (!is_valid(part.matrix) || (&paint != std::exchange(last_paint_, &paint) && !is_valid(paint)))
            error("a part's position or colour has a number out of range");
        const std::uint32_t id = index(part.region);
        if (id >= regions_.size()) return error(concat("there is no region ", id));
        if (regions_[id] == RegionState::valid) return;

        const Region& region = form_.asset.regions[id];
        if (regions_[id] == RegionState::invalid) return error(invalid_region_message(region));
        if (std::exchange(warned_about_region_, true)) return;
        const Texture& texture = form_.asset.textures[index(region.texture)];
        diagnostics_.warning(
            place(), about_frame(concat("the rectangle ", describe(region.rect), " leaves ", quote(texture.path),
                                        ", which is ", texture.size.width, "x", texture.size.height)));
    }

    /// The frames of a pack share what they hold, so a short file could otherwise take very long to check.
    [[nodiscard]] bool is_over_limit() const { return parts_ > limits_.parts || visits_ > limits_.visits; }

    [[nodiscard]] const Place& place() const { return *clip_place_; }

    [[nodiscard]] std::string about_clip(std::string_view text) const {
        return concat("clip ", quote(clip_name_), ": ", text);
    }

    [[nodiscard]] std::string about_frame(std::string_view text) const {
        return concat("clip ", quote(clip_name_), ", frame ", frame_, ": ", text);
    }

    void error(std::string_view text, Cause cause = Cause::bad_data) {
        diagnostics_.error(place(), about_frame(text), cause);
    }

    const Form& form_;
    const Limits& limits_;
    Diagnostics diagnostics_;
    std::vector<RegionState> regions_;
    std::unordered_set<std::string_view> clip_names_;
    std::size_t frames_ = 0;
    std::size_t parts_ = 0;
    std::size_t visits_ = 0;  ///< Of groups, filters and points.
    std::string_view clip_name_;
    const Place* clip_place_ = nullptr;
    const Paint* last_paint_ = nullptr;
    std::size_t frame_ = 0;
    bool warned_about_region_ = false;
};

}  // namespace

Diagnostics validate(const AssetBuilder& builder, const Limits& limits) {
    return Validator{DraftForm{builder, builder.place}, limits}.run();
}

Diagnostics validate(const AssetData& asset, const Place& place, const Limits& limits) {
    return Validator{BuiltForm{asset, place}, limits}.run();
}

}  // namespace kineo::detail

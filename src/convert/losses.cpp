#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "convert/flipbook_steps.hpp"
#include "formats/common/sheet_builder.hpp"
#include "model/asset_data.hpp"
#include "parse/paths.hpp"
#include "parse/spelling.hpp"

namespace kineo::detail {
namespace {

struct Loss {
    std::string_view text;
    std::string_view noun = "clip";  ///< What the names listed in the message are.

    auto operator<=>(const Loss&) const = default;
};

namespace loss {
constexpr Loss pictures{"these pictures, which read back changed"};
constexpr Loss blends{"blend modes, so nothing blends with what is behind the sprite"};
constexpr Loss lasting_colors{"a colour that outlasts its clip, so every pass looks like the first"};
constexpr Loss curves{"curves, so each frame stays as it starts"};
constexpr Loss borders{"nine-slice borders, which are left out"};
constexpr Loss events{"events, which are left out"};
constexpr Loss further_events{"all of a frame's events, so the later are left out"};
constexpr Loss payloads{"the data of events, which is left out"};
constexpr Loss rectangles{"rectangle shapes, which are left out"};
constexpr Loss other_shapes{"circle and polygon shapes, which are left out"};
constexpr Loss shape_names{"shapes with no name or two of one name, so they are renamed"};
constexpr Loss points{"pivots and named points, which are left out"};
constexpr Loss points_behind{"which points are behind their sprite, which is left out"};
constexpr Loss turned_points{"the rotation and scale of points, which are left out"};
constexpr Loss fractions{"fractions of a pixel, so offsets or shapes are rounded"};
constexpr Loss one_shots{"that a clip plays once, so it loops"};
constexpr Loss next_clips{"which clip comes next, so none does"};
constexpr Loss repeats{"how many times a clip plays, so it plays once"};
constexpr Loss frozen_clips{"a speed of 0, so the clip plays"};
constexpr Loss backward_clips{"a negative speed, so the clip plays forwards"};
constexpr Loss empty_clips{"clips with no frames, which are left out"};
constexpr Loss instants{"frames that take no time, so they may show"};
constexpr Loss durations{"this timing, so every frame lasts 1/24 s"};
constexpr Loss exact_times{"this timing, which is rounded"};
constexpr Loss clip_names{"these names, which read back changed"};
constexpr Loss boxes{"the box that anchors and sizes refer to, which changes"};
constexpr Loss anchor{"a rig's anchor, which is left out"};
constexpr Loss symbols{"library symbols unless --symbol makes them clips, so they are left out", "symbol"};
constexpr Loss region_names{"the names of regions, which are left out", "region"};
constexpr Loss unused_sprites{"sprites and frames that are in no clip, which are left out", "region"};
}  // namespace loss

constexpr float tolerance = 0.01F;

bool is_near(Vec2 a, Vec2 b) { return std::abs(a.x - b.x) <= tolerance && std::abs(a.y - b.y) <= tolerance; }

bool is_near(const Rect& a, const Rect& b) {
    return is_near(Vec2{a.x, a.y}, {b.x, b.y}) && is_near(Vec2{a.width, a.height}, {b.width, b.height});
}

bool same_linear_part(const Affine& m, const Affine& n) {
    return is_near(Vec2{m.a, m.b}, {n.a, n.b}) && is_near(Vec2{m.c, m.d}, {n.c, n.d});
}

bool is_near(const ColorTransform& a, const ColorTransform& b) {
    const auto close = [](float x, float y) { return std::abs(x - y) < 0.5F / 255; };
    return std::ranges::equal(a.mul, b.mul, close) && std::ranges::equal(a.add, b.add, close);
}

/// Whether anything blends with what is behind the sprite. Blending within an isolated group is baked instead.
bool blends_outward(const Asset& asset, Drawing drawing) {
    const std::span<const Part> parts = asset.parts(drawing);
    const auto any_blends = [&](std::size_t from, std::size_t to) {
        return std::ranges::any_of(parts.subspan(from, to - from),
                                   [&](const Part& part) { return asset.paint(part.paint).blend != Blend::normal; });
    };
    std::size_t seen = 0;
    for (const Group& group : asset.groups(drawing)) {
        if (!group.isolated() || group.parts.first < seen) continue;
        if (any_blends(seen, group.parts.first) || asset.paint(group.paint).blend != Blend::normal) return true;
        seen = group.parts.end();
    }
    return any_blends(seen, parts.size());
}

/// In flicks, with the clip's speed applied unless it is 0.
double time_of(const Frame& frame, const Clip& clip) {
    return static_cast<double>(frame.duration.count()) / (clip.speed == 0 ? 1 : std::abs(clip.speed));
}

class RoundTripComparer {
public:
    RoundTripComparer(const Asset& source, const Flipbook& written, const Asset& read_back, float scale,
                      AssetFeatures supported)
        : source_{source},
          flipbook_{written},
          read_back_{read_back},
          supported_{supported},
          shift_{supported.has(AssetFeature::origin) ? Vec2{} : written.origin},
          to_output_{Affine::translation(shift_) * Affine::scaling({scale, scale})} {}

    /// For each loss, the names of the clips, regions or symbols that it affects.
    std::map<Loss, std::vector<std::string_view>> run() && {
        std::size_t next = 0;
        for (std::size_t i = 0; i < source_.clips().size(); ++i) {
            const bool is_written = next < flipbook_.clips.size() && index(flipbook_.clips[next].source) == i;
            record_loss(loss::empty_clips, !is_written);
            if (is_written) compare_clips(next++);
            for (const Loss& lost : std::exchange(in_clip_, {})) losses_[lost].emplace_back(source_.clips()[i].name);
        }
        compare_regions();
        compare_rigs();
        return std::move(losses_);
    }

private:
    void record_loss(const Loss& lost, bool happened = true) {
        if (happened) in_clip_.insert(lost);
    }

    void compare_clips(std::size_t position) {
        const Flipbook::Clip& written = flipbook_.clips[position];
        if (position >= read_back_.clips().size() || read_back_.clips()[position].frames.count != written.frames.size())
            return record_loss(loss::pictures);
        const Clip& before = source_.clip(written.source);
        const Clip& after = read_back_.clips()[position];
        record_loss(loss::clip_names, after.name != before.name);
        record_loss(loss::one_shots, after.loop != before.loop);
        record_loss(loss::next_clips, !before.loop && before.next != ClipId::none && after.next == ClipId::none);
        record_loss(loss::repeats, !before.loop && !after.loop && before.repeat > after.repeat);
        record_loss(loss::frozen_clips, before.speed == 0 && after.speed != 0);
        record_loss(loss::backward_clips, before.speed < 0 && after.speed >= 0);
        record_loss(loss::boxes, !before.box.empty() && !is_near(bounds(to_output_ * before.box), after.box));

        const std::vector<Pose> sources = poses_of(source_, index(written.source));
        const std::vector<Pose> results = poses_of(read_back_, position);
        std::vector<double> times(sources.size());
        for (std::size_t i = 0; i < results.size(); ++i) {
            const Flipbook::Frame& frame = written.frames[i];
            times[frame.source] += time_of(results[i].frame_data(), after);
            compare_pictures(frame.cel, results[i]);
            compare_frames(sources[frame.source], results[i]);
        }
        for (std::size_t i = 0; i < sources.size(); ++i) {
            // Several formats keep seconds in a float.
            const double time = time_of(sources[i].frame_data(), before);
            record_loss(supported_.has(AssetFeature::durations) ? loss::exact_times : loss::durations,
                        std::abs(times[i] - time) > 2 + time * 1e-6);
            // kineo skips these when it reads them back, but the format's own engine shows them.
            record_loss(loss::instants, times[i] == 0 && !supported_.has(AssetFeature::instants));
        }
    }

    void compare_pictures(const std::optional<Cel>& cel, const Pose& after) {
        const bool shows = !after.parts().empty() && !read_back_.region(after.parts()[0].region).rect.empty();
        if (!cel || cel->rect.empty() || !shows)
            return record_loss(loss::pictures, shows != (cel && !cel->rect.empty()));
        const Part& part = after.parts()[0];
        const auto& [texture, rect] = read_back_.region(part.region);
        const bool is_on_its_sheet =
            name_of(read_back_.texture(texture).path) == name_of(flipbook_.sheets[cel->sheet].path);
        record_loss(loss::pictures,
                    !is_on_its_sheet || !is_near(rect, cel->rect) || !same_linear_part(part.matrix, cel->matrix));
        if (!cel->source_place) return;
        record_loss(loss::pictures, !is_near(read_back_.paint(part.paint).color, cel->color));
        const Vec2 error = *cel->source_place + shift_ - Vec2{part.matrix.tx, part.matrix.ty};
        record_loss(std::max(std::abs(error.x), std::abs(error.y)) > 1 + tolerance ? loss::pictures : loss::fractions,
                    !is_near(error, {}));
    }

    void compare_frames(const Pose& before, const Pose& after) {
        const Frame& a = before.frame_data();
        const Frame& b = after.frame_data();
        record_loss(loss::blends,
                    blends_outward(source_, source_.drawing(a)) && !blends_outward(read_back_, read_back_.drawing(b)));
        record_loss(loss::lasting_colors, source_.color_change(a) != read_back_.color_change(b));
        record_loss(loss::curves, source_.motion(a) != nullptr && read_back_.motion(b) == nullptr);
        if (const std::optional<Rect> center_rect = nine_slice_center(before)) {
            const std::optional<Rect> kept = nine_slice_center(after);
            record_loss(kept ? loss::fractions : loss::borders,
                        !kept || !is_near(bounds(to_output_ * *center_rect), *kept));
        }
        compare_events(source_.events(a), read_back_.events(b));
        compare_shapes(before, after.shapes());
        compare_points(before.points(), after.points());
    }

    void compare_events(std::span<const FrameEvent> before, std::span<const FrameEvent> after) {
        if (!std::ranges::equal(before, after, {}, &FrameEvent::name, &FrameEvent::name)) {
            record_loss(after.empty() ? loss::events : loss::further_events);
        }
        for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i)
            record_loss(loss::payloads, before[i].payload != after[i].payload);
    }

    void compare_shapes(const Pose& before, std::span<const Shape> after) {
        std::multimap<std::pair<ShapeKind, std::string_view>, const Shape*> kept;
        std::map<ShapeKind, std::ptrdiff_t> surplus;
        for (const Shape& shape : after) {
            kept.emplace(std::pair<ShapeKind, std::string_view>{shape.kind, shape.name}, &shape);
            ++surplus[shape.kind];
        }
        for (const Shape& shape : before.shapes()) --surplus[shape.kind];

        const auto scales_to = [&](Vec2 size, Vec2 other) { return is_near(to_output_ * size - shift_, other); };
        for (std::size_t i = 0; i < before.shapes().size(); ++i) {
            const Shape shape = before.shape(i);
            const auto [first, end] = kept.equal_range({shape.kind, shape.name});
            if (first == end) {
                const Loss gone = shape.kind == ShapeKind::rectangle ? loss::rectangles : loss::other_shapes;
                record_loss(surplus[shape.kind] < 0 ? gone : loss::shape_names);
                continue;
            }
            const Shape& other = *kept.extract(first).mapped();
            record_loss(loss::fractions, !is_near(to_output_ * shape.center, other.center) ||
                                             !scales_to(shape.half_size, other.half_size) ||
                                             !std::ranges::equal(shape.vertices, other.vertices, scales_to));
        }
    }

    void compare_points(std::span<const Point> before, std::span<const Point> after) {
        std::multimap<std::string_view, const Point*> kept;
        for (const Point& point : after) kept.emplace(point.name, &point);
        for (const auto& [name, matrix, behind] : before) {
            // These points only mark the origin, which is preserved.
            if (matrix == Affine{} && (name == sheets::pivot_name || name == sheets::origin_name)) continue;
            const auto [first, end] = kept.equal_range(name);
            if (first == end || name == sheets::origin_name) {
                record_loss(loss::points);
                continue;
            }
            const Point& point = *kept.extract(first).mapped();
            const Affine& other = point.matrix;
            record_loss(loss::points_behind, behind != point.behind);
            record_loss(loss::turned_points, !same_linear_part(matrix, other));
            record_loss(loss::fractions, !is_near(to_output_ * Vec2{matrix.tx, matrix.ty}, {other.tx, other.ty}));
        }
    }

    void compare_regions() {
        std::set<std::string_view> names;
        for (const NamedRegion& region : read_back_.named_regions()) names.insert(region.name);
        std::set<std::string_view> written;
        for (const Flipbook::Clip& clip : flipbook_.clips) {
            if (clip.is_unused_sprite) written.insert(clip.name);
        }
        std::set<const NamedRegion*> gone;
        for (const NamedRegion* sprite : unused_sprites_of(source_)) {
            if (!written.contains(sprite->name)) gone.insert(sprite);
        }
        for (const NamedRegion& region : source_.named_regions()) {
            if (gone.contains(&region)) {
                losses_[loss::unused_sprites].emplace_back(region.name);
            } else if (!region.is_name_generated && !names.contains(region.name)) {
                losses_[loss::region_names].emplace_back(region.name);
            }
        }
    }

    void compare_rigs() {
        if (const std::optional<RigAnchor>& anchor = source_.anchor(); anchor && !read_back_.anchor())
            losses_[loss::anchor].emplace_back(anchor->clip);
        for (const std::string& symbol : source_.symbols()) {
            if (read_back_.find(symbol) == ClipId::none) losses_[loss::symbols].emplace_back(symbol);
        }
    }

    const Asset& source_;
    const Flipbook& flipbook_;
    const Asset& read_back_;
    AssetFeatures supported_;
    Vec2 shift_;  ///< Where the source's origin is in what was read back.
    Affine to_output_;
    std::set<Loss> in_clip_;
    std::map<Loss, std::vector<std::string_view>> losses_;
};

}  // namespace

std::vector<std::string> losses_of(const Asset& source, const Flipbook& written, const Asset& read_back, float scale,
                                   const Writer& writer) {
    std::vector<std::string> messages;
    for (const auto& entry : RoundTripComparer{source, written, read_back, scale, writer.capabilities.features}.run()) {
        const std::vector<std::string_view>& names = entry.second;
        messages.push_back(concat(writer.title, " cannot hold ", entry.first.text, ": ", entry.first.noun,
                                  names.size() == 1 ? " " : "s ",
                                  quoted_list(names.size(), 4, [&](std::size_t i) { return names[i]; })));
    }
    return messages;
}

}  // namespace kineo::detail

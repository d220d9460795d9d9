#include <algorithm>
#include <cmath>
#include <set>

#include "convert/flipbook_steps.hpp"
#include "formats/common/frame_names.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

using enum AssetFeature;

constexpr float max_blank_side = 4096;

void drop_empty_clips(Flipbook& flipbook) {
    std::erase_if(flipbook.clips, [](const Flipbook::Clip& clip) { return clip.frames.empty(); });
    std::set<std::string_view> names;
    for (const Flipbook::Clip& clip : flipbook.clips) names.insert(clip.name);
    for (Flipbook::Clip& clip : flipbook.clips) {
        if (clip.next && !names.contains(*clip.next)) clip.next.reset();
    }
}

void bake_speed(Flipbook::Clip& clip) {
    if (clip.speed == 0) return;
    // A clip lasts 30 days at most, but slowed a million times it would overflow.
    constexpr double longest = 1e15;
    for (Flipbook::Frame& frame : clip.frames) {
        const double flicks = static_cast<double>(frame.duration.count()) / std::abs(clip.speed);
        frame.duration = Flicks{std::llround(std::min(flicks, longest))};
    }
    clip.speed = 1;
}

/// Carries each frame's error into the next, so that the clip keeps its length.
void round_durations(Flipbook::Clip& clip, Flicks step) {
    Flicks carry{};
    for (Flipbook::Frame& frame : clip.frames) {
        const Flicks wanted = frame.duration + carry;
        frame.duration = (wanted + step / 2) / step * step;
        carry = wanted - frame.duration;
    }
}

/// Replaces each frame with copies that last one step. Does nothing unless every duration is a whole number of steps.
void repeat_frames(Flipbook::Clip& clip, Flicks step) {
    std::size_t count = 0;
    for (const Flipbook::Frame& frame : clip.frames) {
        count += static_cast<std::size_t>(frame.duration / step);
        if (frame.duration < step || frame.duration % step != Flicks{} || count > sheets::sparrow_max_frames) return;
    }
    std::vector<Flipbook::Frame> repeated;
    for (Flipbook::Frame& frame : clip.frames) {
        const auto times = static_cast<std::size_t>(std::exchange(frame.duration, step) / step);
        repeated.insert(repeated.end(), times, frame);
    }
    clip.frames = std::move(repeated);
}

void fit_timing(Flipbook::Clip& clip, const Capabilities& capabilities) {
    if (!capabilities.features.has(speeds)) bake_speed(clip);
    if (capabilities.features.has(durations)) {
        if (!capabilities.features.has(exact_times)) round_durations(clip, capabilities.step);
    } else if (!clip.is_unused_sprite) {
        repeat_frames(clip, capabilities.step);
    }
}

/// Appends a number to repeated names. The first keeps its name, since a look-up finds that one.
template <class Named>
void number_repeated_names(std::span<Named> items) {
    std::set<std::string> taken;
    for (const Named& item : items) taken.insert(item.name);
    std::map<std::string, int> last_number;
    for (Named& item : items) {
        const auto [last, is_first] = last_number.try_emplace(item.name, 1);
        if (is_first) continue;
        while (!taken.insert(item.name).second) item.name = concat(last->first, " ", ++last->second);
    }
}

void make_shape_names_unique(Flipbook::Frame& frame) {
    for (Shape& shape : frame.shapes) {
        if (shape.name.empty()) shape.name = "Shape";
    }
    number_repeated_names(std::span{frame.shapes});
}

/// The clip that a frame of this name is read into.
std::string clip_named_by(std::string_view frame) {
    return sheets::sequences_by_name({&frame, 1}, sheets::sparrow_digits)[0].name;
}

/// Whether the frames' own names make this clip, in this order.
bool is_named_by_frames(const Flipbook::Clip& clip) {
    std::vector<std::string_view> names;
    names.reserve(clip.frames.size());
    for (const Flipbook::Frame& frame : clip.frames) names.emplace_back(frame.name);
    if (std::ranges::count(names, "") > 0 || std::set(names.begin(), names.end()).size() < names.size()) return false;
    const std::vector<sheets::Sequence> read = sheets::sequences_by_name(names, sheets::sparrow_digits);
    return read.size() == 1 && read[0].name == clip.name && std::ranges::is_sorted(read[0].sheet_frames);
}

/// For a format whose clips are known only by the names of their frames.
void name_frames_by_clip(Flipbook& flipbook) {
    std::set<std::string> clips;
    for (Flipbook::Clip& clip : flipbook.clips) {
        if (clip.is_unused_sprite) continue;
        clips.insert(clip.name);
        if (is_named_by_frames(clip)) continue;
        for (std::size_t i = 0; i < clip.frames.size(); ++i) {
            clip.frames[i].name = clip.name + concat(sheets::sparrow_max_frames + i).substr(1);
        }
    }
    // An unused sprite with a matching name would be read back as a frame of the clip.
    std::erase_if(flipbook.clips, [&](const Flipbook::Clip& clip) {
        return clip.is_unused_sprite && clips.contains(clip_named_by(clip.name));
    });
}

void fit_names(Flipbook& flipbook, const AssetFeatures& supported) {
    const std::span clips{flipbook.clips.begin(),
                          std::ranges::find_if(flipbook.clips, &Flipbook::Clip::is_unused_sprite)};
    for (Flipbook::Clip& clip : clips) {
        if (!supported.has(any_clip_names)) clip.name = clip_named_by(clip.name + "0000");
        if (!supported.has(any_shape_names)) std::ranges::for_each(clip.frames, make_shape_names_unique);
    }
    if (!supported.has(repeated_clip_names)) number_repeated_names(clips);
    if (!supported.has(any_clip_names)) name_frames_by_clip(flipbook);
}

/// The union of the clip's box and its pictures.
Rect extent_of(const Flipbook::Clip& clip) {
    Rect extent = clip.box;
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.cel) extent = unite(extent, frame.cel->bounds());
    }
    return extent;
}

const Cel* first_cel(const Flipbook& flipbook) {
    for (const Flipbook::Clip& clip : flipbook.clips) {
        for (const Flipbook::Frame& frame : clip.frames) {
            if (frame.cel) return &*frame.cel;
        }
    }
    return nullptr;
}

/// The union of every clip's extent. Its corner is aligned to the first picture's pixel grid, to keep offsets whole.
Rect common_box(const Flipbook& flipbook) {
    Rect box;
    for (const Flipbook::Clip& clip : flipbook.clips) box = unite(box, extent_of(clip));
    const Cel* first = first_cel(flipbook);
    const Rect grid = first != nullptr ? first->bounds() : box;
    const Vec2 corner{grid.x - std::ceil(grid.x - box.x), grid.y - std::ceil(grid.y - box.y)};
    return {corner.x, corner.y, std::ceil(box.right() - corner.x), std::ceil(box.bottom() - corner.y)};
}

/// Grows a box until the origin is its centre. Its size stays whole, as do its offsets from the pictures where
/// possible.
Rect centred(const Rect& box) {
    const auto half = [](float low, float high) { return std::ceil(2 * std::max(-low, high)) / 2; };
    const Vec2 reach{half(box.x, box.right()), half(box.y, box.bottom())};
    return {-reach.x, -reach.y, 2 * reach.x, 2 * reach.y};
}

Rect at_least_a_pixel(const Rect& box) {
    const auto side = [](float length) { return std::min(1e9F, std::max(1.F, std::ceil(length))); };
    return {box.x, box.y, side(box.width), side(box.height)};
}

void shift_all(Flipbook& flipbook, Vec2 offset) {
    const Affine move = Affine::translation(offset);
    flipbook.origin = flipbook.origin + offset;
    for (Flipbook::Clip& clip : flipbook.clips) {
        clip.box = bounds(move * clip.box);
        clip.cell = bounds(move * clip.cell);
        for (Flipbook::Frame& frame : clip.frames) {
            if (frame.cel) frame.cel->matrix = move * frame.cel->matrix;
            if (frame.center_rect) frame.center_rect = bounds(move * *frame.center_rect);
            for (Shape& shape : frame.shapes) shape.center = shape.center + offset;
            for (Point& point : frame.points) point.matrix = move * point.matrix;
        }
    }
}

/// Sets each clip's cell. Cells must share a corner for clips to line up; if the boxes already do, each keeps its size.
void choose_cells(Flipbook& flipbook, Space space) {
    Rect box = common_box(flipbook);
    const bool starts_at_origin = box.x == 0 && box.y == 0;
    const bool is_centred = space == Space::origin || (space == Space::centred_corner && !starts_at_origin);
    box = at_least_a_pixel(is_centred ? centred(box) : box);
    flipbook.frame_size = {static_cast<int>(box.width), static_cast<int>(box.height)};

    const auto has_own_cell = [&](const Flipbook::Clip& clip) {
        return clip.is_unused_sprite || (clip.box.x == box.x && clip.box.y == box.y && extent_of(clip) == clip.box);
    };
    const bool keeps_sizes = !is_centred && std::ranges::all_of(flipbook.clips, has_own_cell);
    for (Flipbook::Clip& clip : flipbook.clips) {
        // An unused sprite has no box, so it is given that of the first clip.
        const Rect own = clip.is_unused_sprite ? unite(flipbook.clips[0].cell, extent_of(clip)) : clip.box;
        clip.cell = keeps_sizes ? at_least_a_pixel(own) : box;
    }
    if (space != Space::origin) shift_all(flipbook, Vec2{} - Vec2{box.x, box.y});
}

Vec2 rounded(Vec2 place) { return {std::floor(place.x + 0.5F), std::floor(place.y + 0.5F)}; }

void round_place(Affine& matrix) {
    const Vec2 whole = rounded({matrix.tx, matrix.ty});
    matrix.tx = whole.x;
    matrix.ty = whole.y;
}

void round_shapes(Flipbook::Frame& frame) {
    for (Point& point : frame.points) round_place(point.matrix);
    for (Shape& shape : frame.shapes) {
        if (shape.kind != ShapeKind::rectangle) continue;
        const Vec2 low = rounded(shape.center - shape.half_size);
        const Vec2 high = rounded(shape.center + shape.half_size);
        shape.center = (low + high) * 0.5F;
        shape.half_size = (high - low) * 0.5F;
    }
    if (!frame.center_rect) return;
    const Vec2 low = rounded({frame.center_rect->x, frame.center_rect->y});
    const Vec2 size = rounded({frame.center_rect->right(), frame.center_rect->bottom()}) - low;
    frame.center_rect = {low.x, low.y, size.x, size.y};
}

}  // namespace

void fit(Flipbook& flipbook, const Capabilities& capabilities) {
    const AssetFeatures& supported = capabilities.features;
    if (!supported.has(empty_clips)) drop_empty_clips(flipbook);
    for (Flipbook::Clip& clip : flipbook.clips) fit_timing(clip, capabilities);
    fit_names(flipbook, supported);
    choose_cells(flipbook, capabilities.space);

    if (!supported.has(fractional_shapes)) flipbook.origin = rounded(flipbook.origin);
    for (Flipbook::Clip& clip : flipbook.clips) {
        for (Flipbook::Frame& frame : clip.frames) {
            if (frame.cel && !supported.has(fractional_offsets)) round_place(frame.cel->matrix);
            if (!supported.has(fractional_shapes)) round_shapes(frame);
        }
    }
}

bool needs_offsets(const Flipbook& flipbook, Space space) {
    const Cel* first = first_cel(flipbook);
    return std::ranges::any_of(flipbook.clips, [&](const Flipbook::Clip& clip) {
        return !clip.is_unused_sprite && std::ranges::any_of(clip.frames, [&](const Flipbook::Frame& frame) {
            // An offset that all frames share does not misalign them.
            return frame.cel && !frame.center_rect &&
                   frame.cel->bounds() != (space == Space::origin ? first->bounds() : clip.cell);
        });
    });
}

void fill_blank_frames(Flipbook& flipbook) {
    Size needed;
    for (Flipbook::Clip& clip : flipbook.clips) {
        // As large as the clip's first picture, since players take a sprite's size from its frame.
        const auto shown =
            std::ranges::find_if(clip.frames, [](const Flipbook::Frame& frame) { return frame.cel.has_value(); });
        const Rect place = at_least_a_pixel(shown == clip.frames.end() ? Rect{} : shown->cel.value_or(Cel{}).bounds());
        for (Flipbook::Frame& frame : clip.frames) {
            if (frame.cel) continue;
            const Rect rect{0, 0, std::min(place.width, max_blank_side), std::min(place.height, max_blank_side)};
            frame.cel = Cel{flipbook.sheets.size(), rect, Affine::translation({place.x, place.y})};
            needed = {std::max(needed.width, static_cast<int>(rect.width)),
                      std::max(needed.height, static_cast<int>(rect.height))};
        }
    }
    if (!needed.empty()) flipbook.sheets.push_back({.size = needed, .pixels = Image{needed}});
}

}  // namespace kineo::detail

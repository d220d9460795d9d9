#include "convert/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/common/writers.hpp"
#include "formats/sheets/names.hpp"
#include "model/text.hpp"

namespace kineo::writing {
namespace {

using enum Feature;

constexpr float most_blank_side = 4096;

void drop_empty_clips(Flipbook& book) {
    std::erase_if(book.clips, [](const Flipbook::Clip& clip) { return clip.frames.empty(); });
    std::set<std::string_view> names;
    for (const Flipbook::Clip& clip : book.clips) names.insert(clip.name);
    for (Flipbook::Clip& clip : book.clips) {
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
    Flicks owed{};
    for (Flipbook::Frame& frame : clip.frames) {
        const Flicks wanted = frame.duration + owed;
        frame.duration = (wanted + step / 2) / step * step;
        owed = wanted - frame.duration;
    }
}

/// Shows each frame as many times as it has steps. It changes nothing unless that is exact.
void repeat_frames(Flipbook::Clip& clip, Flicks step) {
    std::size_t count = 0;
    for (const Flipbook::Frame& frame : clip.frames) {
        count += static_cast<std::size_t>(frame.duration / step);
        if (frame.duration < step || frame.duration % step != Flicks{} || count > most_numbered_frames) return;
    }
    std::vector<Flipbook::Frame> repeated;
    for (Flipbook::Frame& frame : clip.frames) {
        const auto times = static_cast<std::size_t>(std::exchange(frame.duration, step) / step);
        repeated.insert(repeated.end(), times, frame);
    }
    clip.frames = std::move(repeated);
}

void fit_timing(Flipbook::Clip& clip, const Capacity& capacity) {
    if (!capacity.features.has(speeds)) bake_speed(clip);
    if (capacity.features.has(durations)) {
        if (!capacity.features.has(exact_times)) round_durations(clip, capacity.step);
    } else if (!clip.is_loose) {
        repeat_frames(clip, capacity.step);
    }
}

/// The first of each name keeps it, since that is the one a look-up finds.
template <class Named>
void number_repeated_names(std::span<Named> items) {
    std::set<std::string> taken;
    for (const Named& item : items) taken.insert(item.name);
    std::map<std::string, int> last_number;
    for (Named& item : items) {
        const auto [last, is_first] = last_number.try_emplace(item.name, 1);
        if (is_first) continue;
        while (!taken.insert(item.name).second) item.name = detail::concat(last->first, " ", ++last->second);
    }
}

void name_shapes_apart(Flipbook::Frame& frame) {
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
    return read.size() == 1 && read[0].name == clip.name && std::ranges::is_sorted(read[0].stills);
}

/// For a target whose clips are known only by the names of their frames.
void name_frames_by_clip(Flipbook& book) {
    std::set<std::string> clips;
    for (Flipbook::Clip& clip : book.clips) {
        if (clip.is_loose) continue;
        clips.insert(clip.name);
        if (is_named_by_frames(clip)) continue;
        for (std::size_t i = 0; i < clip.frames.size(); ++i) {
            clip.frames[i].name = clip.name + detail::concat(most_numbered_frames + i).substr(1);
        }
    }
    // Such a sprite would become a frame of the clip.
    std::erase_if(book.clips, [&](const Flipbook::Clip& clip) {
        return clip.is_loose && clips.contains(clip_named_by(clip.name));
    });
}

void fit_names(Flipbook& book, const Features& held) {
    const std::span clips{book.clips.begin(), std::ranges::find_if(book.clips, &Flipbook::Clip::is_loose)};
    for (Flipbook::Clip& clip : clips) {
        if (!held.has(any_clip_names)) clip.name = clip_named_by(clip.name + "0000");
        if (!held.has(any_shape_names)) std::ranges::for_each(clip.frames, name_shapes_apart);
    }
    if (!held.has(repeated_clip_names)) number_repeated_names(clips);
    if (!held.has(any_clip_names)) name_frames_by_clip(book);
}

/// Around its box and its pictures.
Rect extent_of(const Flipbook::Clip& clip) {
    Rect extent = clip.box;
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.cel) extent = unite(extent, frame.cel->bounds());
    }
    return extent;
}

const Cel* first_cel(const Flipbook& book) {
    for (const Flipbook::Clip& clip : book.clips) {
        for (const Flipbook::Frame& frame : clip.frames) {
            if (frame.cel) return &*frame.cel;
        }
    }
    return nullptr;
}

/// Around every clip. Its corner is whole pixels from the first picture's, so that offsets that can be whole are.
Rect common_box(const Flipbook& book) {
    Rect box;
    for (const Flipbook::Clip& clip : book.clips) box = unite(box, extent_of(clip));
    const Cel* first = first_cel(book);
    const Rect grid = first != nullptr ? first->bounds() : box;
    const Vec2 corner{grid.x - std::ceil(grid.x - box.x), grid.y - std::ceil(grid.y - box.y)};
    return {corner.x, corner.y, std::ceil(box.right() - corner.x), std::ceil(box.bottom() - corner.y)};
}

/// Grows a box until the origin is its centre. Its sides stay whole, and so do its offsets from the pictures if they
/// can.
Rect centred(const Rect& box) {
    const auto half = [](float low, float high) { return std::ceil(2 * std::max(-low, high)) / 2; };
    const Vec2 reach{half(box.x, box.right()), half(box.y, box.bottom())};
    return {-reach.x, -reach.y, 2 * reach.x, 2 * reach.y};
}

Rect at_least_a_pixel(const Rect& box) {
    const auto side = [](float length) { return std::min(1e9F, std::max(1.F, std::ceil(length))); };
    return {box.x, box.y, side(box.width), side(box.height)};
}

/// Clips stay in line if their cells share a corner. So where their boxes do, each keeps its own size.
void choose_cells(Flipbook& book, Space space) {
    Rect box = common_box(book);
    const bool starts_at_origin = box.x == 0 && box.y == 0;
    const bool is_centred = space == Space::origin || (space == Space::centred_corner && !starts_at_origin);
    box = at_least_a_pixel(is_centred ? centred(box) : box);
    book.frame_size = {static_cast<int>(box.width), static_cast<int>(box.height)};

    const auto has_own_cell = [&](const Flipbook::Clip& clip) {
        return clip.is_loose || (clip.box.x == box.x && clip.box.y == box.y && extent_of(clip) == clip.box);
    };
    const bool keeps_sizes = !is_centred && std::ranges::all_of(book.clips, has_own_cell);
    for (Flipbook::Clip& clip : book.clips) {
        // A loose sprite has no box, and is most likely a frame like the others.
        const Rect own = clip.is_loose ? unite(book.clips[0].cell, extent_of(clip)) : clip.box;
        clip.cell = keeps_sizes ? at_least_a_pixel(own) : box;
    }
    if (space != Space::origin) book.shift(Vec2{} - Vec2{box.x, box.y});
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
    if (!frame.middle) return;
    const Vec2 low = rounded({frame.middle->x, frame.middle->y});
    const Vec2 size = rounded({frame.middle->right(), frame.middle->bottom()}) - low;
    frame.middle = {low.x, low.y, size.x, size.y};
}

}  // namespace

void fit(Flipbook& book, const Capacity& capacity) {
    const Features& held = capacity.features;
    if (!held.has(empty_clips)) drop_empty_clips(book);
    for (Flipbook::Clip& clip : book.clips) fit_timing(clip, capacity);
    fit_names(book, held);
    choose_cells(book, capacity.space);

    if (!held.has(fractional_shapes)) book.origin = rounded(book.origin);
    for (Flipbook::Clip& clip : book.clips) {
        for (Flipbook::Frame& frame : clip.frames) {
            if (frame.cel && !held.has(fractional_offsets)) round_place(frame.cel->matrix);
            if (!held.has(fractional_shapes)) round_shapes(frame);
        }
    }
}

bool needs_offsets(const Flipbook& book, Space space) {
    const Cel* first = first_cel(book);
    return std::ranges::any_of(book.clips, [&](const Flipbook::Clip& clip) {
        return !clip.is_loose && std::ranges::any_of(clip.frames, [&](const Flipbook::Frame& frame) {
            // One offset that every frame has moves none against another.
            return frame.cel && !frame.middle &&
                   frame.cel->bounds() != (space == Space::origin ? first->bounds() : clip.cell);
        });
    });
}

void fill_blank_frames(Flipbook& book) {
    Size needed;
    for (Flipbook::Clip& clip : book.clips) {
        // As large as the clip's first picture, since players take a sprite's size from its frame.
        const auto shown =
            std::ranges::find_if(clip.frames, [](const Flipbook::Frame& frame) { return frame.cel.has_value(); });
        const Rect place = at_least_a_pixel(shown == clip.frames.end() ? Rect{} : shown->cel.value_or(Cel{}).bounds());
        for (Flipbook::Frame& frame : clip.frames) {
            if (frame.cel) continue;
            const Rect rect{0, 0, std::min(place.width, most_blank_side), std::min(place.height, most_blank_side)};
            frame.cel = Cel{book.sheets.size(), rect, Affine::translation({place.x, place.y})};
            needed = {std::max(needed.width, static_cast<int>(rect.width)),
                      std::max(needed.height, static_cast<int>(rect.height))};
        }
    }
    if (!needed.empty()) book.sheets.push_back({.size = needed, .pixels = Image{needed}});
}

}  // namespace kineo::writing

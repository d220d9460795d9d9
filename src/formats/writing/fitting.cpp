#include "formats/writing/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/writing/writers.hpp"
#include "model/text.hpp"

namespace kineo::writing {
namespace {

using enum Feature;

void drop_empty_clips(Flipbook& book, Uses& losses) {
    std::erase_if(book.clips, [](const Flipbook::Clip& clip) { return clip.frames.empty(); });
    std::set<std::string_view> names;
    for (const Flipbook::Clip& clip : book.clips) names.insert(clip.name);
    for (Flipbook::Clip& clip : book.clips) {
        if (!clip.next || names.contains(*clip.next)) continue;
        clip.next.reset();
        if (!clip.loop && std::ranges::count(losses[next_clips], clip.name) == 0)
            losses[next_clips].push_back(clip.name);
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

/// Carries each frame's error into the next, so that the clip keeps its length. False if a duration changed.
bool round_durations(Flipbook::Clip& clip, Flicks step) {
    bool exact = true;
    Flicks owed{};
    for (Flipbook::Frame& frame : clip.frames) {
        const Flicks wanted = frame.duration + owed;
        frame.duration = (wanted + step / 2) / step * step;
        owed = wanted - frame.duration;
        exact = exact && owed == Flicks{};
    }
    return exact;
}

/// Shows each frame as many times as it has steps. False, changing nothing, unless that is exact.
bool repeat_frames(Flipbook::Clip& clip, Flicks step) {
    std::size_t count = 0;
    for (const Flipbook::Frame& frame : clip.frames) {
        count += static_cast<std::size_t>(frame.duration / step);
        if (frame.duration < step || frame.duration % step != Flicks{} || count > most_numbered_frames) return false;
    }
    std::vector<Flipbook::Frame> repeated;
    for (Flipbook::Frame& frame : clip.frames) {
        const auto times = static_cast<std::size_t>(std::exchange(frame.duration, step) / step);
        repeated.insert(repeated.end(), times, frame);
    }
    clip.frames = std::move(repeated);
    return true;
}

void fit_timing(Flipbook::Clip& clip, const Capacity& capacity, Uses& losses) {
    if (!capacity.features.has(speeds)) bake_speed(clip);
    if (!capacity.features.has(durations)) {
        if (!repeat_frames(clip, capacity.step)) losses[durations].push_back(clip.name);
    } else if (!capacity.features.has(exact_times)) {
        if (!round_durations(clip, capacity.step)) losses[exact_times].push_back(clip.name);
    }
}

/// The first clip of each name keeps it, since that is the one a look-up finds.
void number_repeated_names(Flipbook& book, Uses& losses) {
    std::set<std::string> taken;
    for (const Flipbook::Clip& clip : book.clips) taken.insert(clip.name);
    std::map<std::string, int> last_number;
    for (Flipbook::Clip& clip : book.clips) {
        const auto [last, is_first] = last_number.try_emplace(clip.name, 1);
        if (is_first) continue;
        losses[repeated_names].push_back(clip.name);
        while (!taken.insert(clip.name).second) clip.name = detail::concat(last->first, " ", ++last->second);
    }
}

void fit_names(Flipbook& book, const Capacity& capacity, Uses& losses) {
    if (!capacity.features.has(any_names)) {
        for (Flipbook::Clip& clip : book.clips) {
            std::string name = capacity.name_read_back(clip.name);
            if (name != clip.name) losses[any_names].push_back(std::exchange(clip.name, std::move(name)));
        }
    }
    if (!capacity.features.has(repeated_names)) number_repeated_names(book, losses);
}

/// Around every clip. Its corner is whole pixels from the first picture's, so that offsets that can be whole are.
Rect common_box(const Flipbook& book) {
    Rect box;
    std::optional<Rect> first;
    for (const Flipbook::Clip& clip : book.clips) {
        box = unite(box, clip.box);
        for (const Flipbook::Frame& frame : clip.frames) {
            if (!frame.cel) continue;
            box = unite(box, frame.cel->bounds());
            if (!first) first = frame.cel->bounds();
        }
    }
    const Rect grid = first.value_or(box);
    const Vec2 corner{grid.x - std::ceil(grid.x - box.x), grid.y - std::ceil(grid.y - box.y)};
    return {corner.x, corner.y, std::ceil(box.right() - corner.x), std::ceil(box.bottom() - corner.y)};
}

/// Grows a box about the origin, unless that is its corner already, as it is in a sheet.
Rect centred(const Rect& box) {
    if (box.x == 0 && box.y == 0) return box;
    const auto half = [](float low, float high) { return std::ceil(2 * std::max(-low, high)) / 2; };
    const Vec2 reach{half(box.x, box.right()), half(box.y, box.bottom())};
    return {-reach.x, -reach.y, 2 * reach.x, 2 * reach.y};
}

void put_in_box(Flipbook& book, Space space) {
    const Rect box = space == Space::centred_corner ? centred(common_box(book)) : common_box(book);
    const auto side = [](float length) { return static_cast<int>(std::min(1e9F, std::max(1.F, length))); };
    book.frame_size = {side(box.width), side(box.height)};
    if (space != Space::origin) book.shift(Vec2{} - Vec2{box.x, box.y});
}

/// Rounds, and remembers whether that moved anything.
struct Rounder {
    bool moved = false;

    Vec2 operator()(Vec2 place) {
        constexpr float noise = 1e-3F;
        const Vec2 whole{std::floor(place.x + 0.5F), std::floor(place.y + 0.5F)};
        moved = moved || std::abs(whole.x - place.x) > noise || std::abs(whole.y - place.y) > noise;
        return whole;
    }

    void operator()(Affine& matrix) {
        const Vec2 whole = (*this)(Vec2{matrix.tx, matrix.ty});
        matrix.tx = whole.x;
        matrix.ty = whole.y;
    }

    void operator()(Flipbook::Frame& frame) {
        if (frame.cel) (*this)(frame.cel->matrix);
        for (Point& point : frame.points) (*this)(point.matrix);
        for (Shape& shape : frame.shapes) {
            if (shape.kind != ShapeKind::rectangle) continue;
            const Vec2 low = (*this)(shape.center - shape.half_size);
            const Vec2 high = (*this)(shape.center + shape.half_size);
            shape.center = (low + high) * 0.5F;
            shape.half_size = (high - low) * 0.5F;
        }
    }
};

void round_places(Flipbook& book, Uses& losses) {
    Rounder round_origin;
    book.origin = round_origin(book.origin);
    for (Flipbook::Clip& clip : book.clips) {
        Rounder round = round_origin;
        for (Flipbook::Frame& frame : clip.frames) round(frame);
        if (round.moved) losses[fractions].push_back(clip.name);
    }
}

}  // namespace

void fit(Flipbook& book, const Capacity& capacity, Uses& losses) {
    if (!capacity.features.has(empty_clips)) drop_empty_clips(book, losses);
    for (Flipbook::Clip& clip : book.clips) fit_timing(clip, capacity, losses);
    put_in_box(book, capacity.space);
    if (!capacity.features.has(fractions)) round_places(book, losses);
    fit_names(book, capacity, losses);
}

}  // namespace kineo::writing

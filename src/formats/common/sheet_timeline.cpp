#include "formats/common/sheet_timeline.hpp"

#include <algorithm>
#include <map>

namespace kineo::detail::sheets {
namespace {

void add_key(const std::string& name, const SliceKey& key, FrameDraft& frame, const SheetBuilder& sheet) {
    const Vec2 corner{key.bounds.x, key.bounds.y};
    const Vec2 half{key.bounds.width / 2, key.bounds.height / 2};
    const bool is_origin = name == origin_name && key.pivot;
    if (!is_origin) frame.shapes.push_back({.name = name, .center = corner + half, .half_size = half});
    if (key.pivot) frame.points.push_back({name, Affine::translation(corner + *key.pivot)});
    if (key.center_rect && !frame.borders) {
        sheet.set_nine_slice(frame, bounds(Affine::translation(corner) * *key.center_rect));
    }
}

void add_slice(const Slice& slice, std::span<SheetFrame> sheet_frames,
               const std::multimap<std::size_t, std::size_t>& by_number, SheetBuilder& sheet) {
    std::map<std::size_t, const SliceKey*> keys;
    for (const SliceKey& key : slice.keys) keys[key.frame] = &key;
    for (auto next = keys.begin(); next != keys.end();) {
        const SliceKey& key = *(next++)->second;
        if (key.bounds.empty()) continue;
        const auto end = next == keys.end() ? by_number.end() : by_number.lower_bound(next->first);
        for (auto at = by_number.lower_bound(key.frame); at != end && sheet.count_extra(slice.name); ++at) {
            add_key(slice.name, key, sheet_frames[at->second].frame, sheet);
        }
    }
}

bool check(const Tag& tag, std::size_t frames, Diagnostics& diagnostics) {
    if (tag.from <= tag.to && (tag.sheet_frames || static_cast<std::size_t>(tag.to) < frames)) return true;
    const std::string problem = tag.from > tag.to ? "which is backwards" : concat("but the frame count is ", frames);
    diagnostics.error(tag.place,
                      concat("tag ", quote(tag.name), " runs from frame ", tag.from, " to ", tag.to, ", ", problem));
    return false;
}

}  // namespace

std::vector<std::size_t> unroll(const Tag& tag, SheetBuilder& sheet) {
    const std::uint64_t steps =
        tag.sheet_frames ? tag.sheet_frames->size() - 1 : static_cast<std::uint64_t>(tag.to - tag.from);
    const auto passes = static_cast<std::uint64_t>(tag.passes);
    const std::uint64_t period = tag.ping_pong ? std::max<std::uint64_t>(2 * steps, 1) : steps + 1;
    std::uint64_t count = period;
    if (passes > 0) count = tag.ping_pong ? passes * steps + 1 : passes * period;
    if (!sheet.count_frames(count, tag.place)) return {};

    std::vector<std::size_t> frames(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::uint64_t phase = i % period;
        const std::uint64_t along = phase <= steps ? phase : period - phase;
        const auto within = static_cast<std::size_t>(tag.reverse ? steps - along : along);
        frames[i] = tag.sheet_frames ? (*tag.sheet_frames)[within] : tag.from + within;
    }
    return frames;
}

std::multimap<std::size_t, std::size_t> Timeline::by_number() const {
    std::multimap<std::size_t, std::size_t> positions;
    for (std::size_t i = 0; i < sheet_frames.size(); ++i) positions.emplace(numbers.empty() ? i : numbers[i], i);
    return positions;
}

void add_timeline(Timeline timeline, std::span<const Slice> slices, SheetBuilder& sheet) {
    ReadContext& context = sheet.context();
    context.used_options.whole_timeline = true;
    std::vector<SheetFrame>& sheet_frames = timeline.sheet_frames;
    const auto by_number = timeline.by_number();
    for (const Slice& slice : slices) add_slice(slice, sheet_frames, by_number, sheet);
    for (SheetFrame& sheet_frame : sheet_frames) {
        const auto origin = std::ranges::find(sheet_frame.frame.points, origin_name, &Point::name);
        if (origin != sheet_frame.frame.points.end())
            sheet.move_origin(sheet_frame, {origin->matrix.tx, origin->matrix.ty});
    }

    std::span<const Tag> tags = timeline.tags;
    const Tag whole{.name = "default", .to = static_cast<int>(sheet_frames.size()) - 1};
    if (tags.empty() || context.options.whole_timeline) tags = {&whole, sheet_frames.empty() ? 0U : 1U};
    for (const Tag& tag : tags) {
        if (!check(tag, sheet_frames.size(), context.diagnostics) || (tag.sheet_frames && tag.sheet_frames->empty()))
            continue;
        sheet.add_clip({tag.name, unroll(tag, sheet), tag.passes == 0, tag.place}, sheet_frames);
    }
}

}  // namespace kineo::detail::sheets

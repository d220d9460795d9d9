#include "world/drawing/pipeline.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <tuple>

#include "draw/extent.hpp"
#include "draw/skeleton_writer.hpp"
#include "draw/sprite_writer.hpp"

namespace kineo::detail {
namespace {

constexpr std::size_t longest_batch = 2048;
constexpr std::size_t longest_job = 512;

bool shows_something(const SpriteCore& core, const FrameQuads& frame) {
    return !core.has(any_hidden) && (frame.count > 0 || core.has(Feature::skeleton));
}

/// Bones, nine-slices, filters and effects make a sprite's reach known only once it is written, so it is culled
/// afterwards.
void write_pose(ListWriter& writer, const Resolver& resolver, Row row, const Rect* area) {
    const GlobalTransform global = resolver.transform(row);
    const RootAndOffset family{global.root, global.offset};
    Placement placement = resolver.placements[row];
    placement.tint = resolver.tint(row);
    placement.paint = resolver.paint(row);
    PlacedSprite sprite{{.axes = global.axes, .tint = faded(placement.tint, global.tint_alpha)},
                        global.position(),
                        resolver.placements.has(row, Feature::parent) ? &family : nullptr};
    sprite.core.fade(global.alpha);
    sprite.core.features |= resolver.placements.cores[row].features & index(Feature::parent | Feature::children);

    const ListWriter::Mark before = writer.mark();
    if (resolver.shows_skeleton(row, global.clock_row)) {
        write_skeleton(writer, sprite, *resolver.skeleton_pose(row, global.clock_row), placement);
    } else {
        write_sprite(writer, sprite, resolver.pose(row, global.clock_row), placement);
    }
    if (area != nullptr && intersect(*area, writer.bounds_since(before)).empty()) writer.rewind(before);
}

/// Nothing unless the sprite shows, and the kernel can take it whole.
inline std::optional<SkinnedFrame> one_run_of(const Resolver& resolver, const SpriteColumns& sprites, Row row) {
    const SpriteCore& core = sprites.cores[row];
    const FrameQuads& frame = *sprites.frames[row];
    if (core.has(any_hidden) || !is_one_run(core, frame)) return std::nullopt;
    if (!core.has(Feature::skin)) return SkinnedFrame{&frame, *frame.frame->texture};
    const SkinnedFrame drawn = skinned_frame(AssetData::of(resolver.clocks.asset(row)), frame, sprites.skins[row]);
    return drawn.quads != nullptr ? std::optional{drawn} : std::nullopt;
}

bool swaps_packed_picture(const SpriteColumns& sprites, Row row) {
    return sprites.cores[row].has(Feature::skin) && sprites.frames[row]->frame->texture->texture->source &&
           has_swaps(sprites.skins[row]);
}

/// On a pack's sheet, a skin may swap one sprite's picture and not the next one's, which their frames' keys do not
/// tell. This sets `frames` to what is drawn for the sprites from `first` on that make one run, and returns their end.
std::size_t find_swapped_frames(const Resolver& resolver, const SpriteColumns& sprites, std::size_t first,
                                std::size_t end, std::span<const FrameQuads*> frames) {
    const Row first_row = sprites.row(first);
    for (std::size_t at = first; at < end; ++at) {
        const Row row = sprites.row(at);
        const SpriteCore& core = sprites.cores[row];
        frames[row] = sprites.frames[row];
        if (core.has(any_hidden)) continue;
        if (resolver.placements.skins[row] != sprites.skins[first_row] ||
            core.blend() != sprites.cores[first_row].blend())
            return at;
        const std::optional<SkinnedFrame> drawn = one_run_of(resolver, sprites, row);
        if (!drawn) return at;
        frames[row] = drawn->quads;
        if (frames[row]->key != frames[first_row]->key) return at;
    }
    return end;
}

}  // namespace

void Pipeline::draw(DrawList& list, const Resolver& resolver, DrawOrder& order, const DrawOptions& options) {
    // Snapping and rounding move quads by less than the margin.
    const Rect grown_area = grown(options.cull_to.value_or(Rect{}), {3, 3});
    const Rect* const area = options.cull_to ? &grown_area : nullptr;
    if (options.parallel_for)
        resolver.skeletons.pose_all(resolver.placements, resolver.hierarchy, options.parallel_for);
    SpriteColumns sprites = resolver.resolve(resolved_, list.view().snap);
    const RowSequence rows = order.within(options.from, options.to, resolver);
    if (rows.count == 0 || (area != nullptr && area->empty())) return;
    sprites.rows = rows.rows;
    SpriteColumns swapped = sprites;
    const auto columns = [&](bool is_swapped) -> const SpriteColumns& { return is_swapped ? swapped : sprites; };

    // With threads, this one only counts the quads, so that each of them knows where to write.
    const bool is_parallel = options.parallel_for && rows.count > 2 * longest_job;
    const std::size_t longest = is_parallel ? longest_job : longest_batch;
    jobs_.clear();
    const Placements& placements = resolver.placements;
    ListWriter writer{list};
    resolver.clocks.assets().for_each([&](const Asset& asset) { writer.keep(asset); });
    added_colors_.clear();
    for (std::size_t at = 0; at < rows.count;) {
        const Row row = sprites.row(at);
        const SpriteCore& core = sprites.cores[row];
        const FrameQuads& frame = *sprites.frames[row];
        const std::optional<SkinnedFrame> drawn = one_run_of(resolver, sprites, row);
        if (!drawn) {
            if (shows_something(core, frame)) write_pose(writer, resolver, row, area);
            ++at;
            continue;
        }
        std::size_t end = std::min(at + longest, rows.count);
        const bool is_swapped = swaps_packed_picture(sprites, row);
        if (is_swapped) {
            swapped_frames_.resize(placements.cores.size());
            swapped.frames = swapped_frames_.data();
            end = find_swapped_frames(resolver, sprites, at, end, swapped_frames_);
        }
        const std::span<Vertex> room = writer.room(frame.count);
        const Batch batch =
            emit(columns(is_swapped), {at, end, room.size() / 4},
                 {list.view(), area, is_parallel ? nullptr : room.data(), added_colors_.room(end - at), drawn->place});
        at = batch.end;
        if (batch.quads == 0) continue;
        writer.keep(placements.skins[row]);
        const std::uint32_t first_quad = commit_frame(writer, batch.quads, *drawn, core.blend());
        added_colors_.commit(batch.colored, first_quad);
        if (is_parallel) jobs_.push_back({batch, first_quad, is_swapped, drawn->place});
    }
    added_colors_.write(writer, resolver);
    if (jobs_.empty()) return;

    const auto write = [&](std::size_t number) {
        const Job& job = jobs_[number];
        job.write(columns(job.is_swapped), list.view(), area, writer.vertices());
    };
    options.parallel_for(jobs_.size(), std::cref(write));
}

void Pipeline::Job::write(const SpriteColumns& sprites, const View& view, const Rect* area,
                          Vertex* all_vertices) const {
    Batch roomy = batch;
    // Hidden and culled sprites take no room, but the kernel asks for some for every sprite.
    roomy.quads += longest_job;
    std::array<ColoredQuads, longest_job> unused;
    std::ignore = emit(sprites, roomy, {view, area, all_vertices + 4 * first_quad, unused.data(), place});
}

}  // namespace kineo::detail

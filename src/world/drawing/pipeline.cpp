#include "world/drawing/pipeline.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <tuple>

#include "draw/extent.hpp"
#include "draw/skeleton_writer.hpp"
#include "draw/sprite_writer.hpp"

namespace kineo::detail {
namespace {

constexpr std::size_t longest_batch = 512;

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

    // With threads, this one only counts the quads, so that each of them knows where to write.
    const bool is_parallel = options.parallel_for && rows.count > 2 * longest_batch;
    jobs_.clear();
    const Placements& placements = resolver.placements;
    ListWriter writer{list};
    resolver.clocks.assets().for_each([&](const Asset& asset) { writer.keep(asset); });
    std::array<ColoredQuads, longest_batch> colored;
    for (std::size_t at = 0; at < rows.count;) {
        const Row row = sprites.row(at);
        const SpriteCore& core = sprites.cores[row];
        const FrameQuads& frame = *sprites.frames[row];
        if (core.has(any_hidden) || !is_one_run(core, frame)) {
            if (shows_something(core, frame)) write_pose(writer, resolver, row, area);
            ++at;
            continue;
        }
        const std::span<Vertex> room = writer.room(frame.count);
        const Batch batch = emit(sprites, {at, std::min(at + longest_batch, rows.count), room.size() / 4},
                                 {list.view(), area, is_parallel ? nullptr : room.data(), colored.data()});
        at = batch.end;
        if (batch.quads == 0) continue;
        const std::uint32_t first_quad = commit_frame(writer, batch.quads, frame, core.blend(), placements.skins[row]);
        for (const ColoredQuads& quads : std::span{colored}.first(batch.colored)) placements.paints.prefetch(quads.row);
        for (const ColoredQuads& quads : std::span{colored}.first(batch.colored)) {
            writer.set_colors({first_quad + quads.first, quads.count}, resolver.paint(quads.row).color);
        }
        if (is_parallel) jobs_.push_back({batch, first_quad});
    }
    if (jobs_.empty()) return;

    const auto write = [&](std::size_t job) {
        auto [batch, first_quad] = jobs_[job];
        // Hidden and culled sprites take no room, but the kernel asks for some for every sprite.
        batch.quads += longest_batch;
        std::array<ColoredQuads, longest_batch> unused;
        std::ignore = emit(sprites, batch, {list.view(), area, writer.vertices() + 4 * first_quad, unused.data()});
    };
    options.parallel_for(jobs_.size(), std::cref(write));
}

}  // namespace kineo::detail

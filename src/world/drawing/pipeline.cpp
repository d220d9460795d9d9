#include "world/drawing/pipeline.hpp"

#include <algorithm>
#include <functional>

#include "draw/emit.hpp"
#include "draw/extent.hpp"
#include "draw/sprite_writer.hpp"

namespace kineo::detail {
namespace {

constexpr Feature features_for_layers = Feature::nine_slice | Feature::effects | Feature::isolated;
constexpr Feature features_to_resolve = Feature::parent | Feature::properties | Feature::size | Feature::skin |
                                        Feature::paint | Feature::held_color | features_for_layers;

struct Gathered {
    std::size_t instances = 0;
    std::size_t unresolved = 0;
};

/// Which sprites are hidden, or have features, cannot be predicted, so both are counted and not branched on.
template <class RowAt>
Gathered gather(const Resolver& resolver, std::size_t count, RowAt row_at, Instance* instances,
                std::uint32_t* unresolved) {
    const SpriteCore* const cores = resolver.placements.cores.data();
    const Vec2* const positions = resolver.placements.positions.data();
    const FrameNode* const* const nodes = resolver.clocks.nodes().data();
    Instance* next = instances;
    std::uint32_t* next_unresolved = unresolved;
    std::uint32_t gathered = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Row row = row_at(i);
        const PreparedFrame* const frame = nodes[row]->frame;
        const std::uint32_t features = cores[row].features;
        next->core = cores[row];
        next->position = positions[row];
        next->frame = frame;
        next->key = frame->key;
        next->row = row;
        *next_unresolved = gathered;
        static_assert(static_cast<std::uint32_t>(Feature::hidden) == 1);
        const std::uint32_t is_shown = ~features & 1;
        next_unresolved += is_shown & ((features & static_cast<std::uint32_t>(features_to_resolve)) != 0 ? 1 : 0);
        next += is_shown;
        gathered += is_shown;
    }
    return {gathered, static_cast<std::size_t>(next_unresolved - unresolved)};
}

/// False if an ancestor hides it.
bool resolve_transform(const Resolver& resolver, Instance& sprite) {
    const GlobalTransform global = resolver.transform(sprite.row);
    SpriteCore& core = sprite.core;
    core.set_axes(global.relative);
    core.tint = faded(core.tint, global.tint_alpha);
    core.fade(global.alpha);
    sprite.position = global.position();
    sprite.root = global.root;
    sprite.offset = {global.relative.tx, global.relative.ty};
    if (global.clock_row != sprite.row) {
        const AssetData& asset = AssetData::of(resolver.clocks.asset(sprite.row));
        const PreparedFrame& frame = resolver.frame(sprite.row, global.clock_row);
        sprite.frame = &frame;
        sprite.key = frame.key;
        core.pivot = pivot_of(resolver.placements.layouts[sprite.row], box_of(asset, frame.clip));
        core.set(Feature::held_color, false);
        core.set(Feature::needs_pose, frame.clip != ClipId::none && asset.clip_facts[index(frame.clip)].changes_color);
    }
    return global.visible;
}

void resolve(const Resolver& resolver, Instance& sprite) {
    const Placements& placements = resolver.placements;
    SpriteCore& core = sprite.core;
    const Row row = sprite.row;
    if (core.has(Feature::parent | Feature::properties) && !resolve_transform(resolver, sprite)) {
        sprite.frame = &no_frame;
    }
    const PreparedFrame& frame = *sprite.frame;
    if (needs_pose(sprite) || core.has(features_for_layers) || (frame.quad_count > 1 && core.has(Feature::faded)) ||
        (core.has(Feature::paint) && !takes_paint(frame, placements.paints[row]))) {
        core.set(Feature::needs_pose);
        sprite.key = no_run;
        return;
    }
    if (core.has(Feature::held_color)) core.tint = modulate(core.tint, resolver.clocks.color(row));
    if (core.has(Feature::size)) {
        const Rect box = box_of(AssetData::of(resolver.clocks.asset(row)), frame.clip);
        core.scale_axes(size_factor(placements.layouts[row], box));
    }
    if (core.has(Feature::skin))
        sprite.key = run_key(skinned(*frame.texture, placements.skins[row]), blend_in(frame.key));
    if (core.has(Feature::paint)) sprite.key = no_run;
}

/// Nine-slices, filters and effects make a sprite's reach known only once it is written, so it is culled afterwards.
void write_pose(ListWriter& writer, const Resolver& resolver, Instance& sprite, const std::optional<Rect>& area) {
    const ListWriter::Mark before = writer.mark();
    const Row row = sprite.row;
    write_sprite(writer, sprite, resolver.pose(row, resolver.clock_row(row)), resolver.placements[row]);
    if (area && intersect(*area, writer.bounds_since(before)).empty()) writer.rewind(before);
}

/// Leaves with `no_frame` the instances that have been emitted already.
void batch(ListWriter& writer, const Resolver& resolver, std::span<Instance> instances,
           const std::optional<Rect>& area) {
    const Placements& placements = resolver.placements;
    for (std::size_t at = 0; (at += writer.extend_run(instances.subspan(at))) < instances.size(); ++at) {
        Instance& sprite = instances[at];
        const Row row = sprite.row;
        if (!needs_pose(sprite)) {
            add_to_run(writer, sprite, resolver.clocks.asset(row), placements.skins[row],
                       sprite.core.has(Feature::paint) ? &placements.paints[row] : nullptr);
            continue;
        }
        if (sprite.frame->quad_count > 0) write_pose(writer, resolver, sprite, area);
        sprite.frame = &no_frame;
        sprite.first_quad = 0;
    }
}

void emit_in_parallel(const View& view, std::span<const Instance> instances, Vertex* vertices,
                      const ParallelFor& parallel_for) {
    constexpr std::size_t job_size = 512;
    const auto job = [&](std::size_t i) {
        emit(view, instances.subspan(i * job_size, std::min(job_size, instances.size() - i * job_size)), vertices);
    };
    parallel_for((instances.size() + job_size - 1) / job_size, std::cref(job));
}

}  // namespace

void Pipeline::draw(DrawList& list, RowSequence rows, const Resolver& resolver, const DrawOptions& options) {
    // Snapping and rounding move quads by less than the margin.
    const auto area = options.cull_to ? std::optional{grown(*options.cull_to, {3, 3})} : std::nullopt;
    if (area && area->empty()) return;
    // A block stays in the first-level cache, unless it has to be worth sharing among threads.
    constexpr std::size_t cached_block = 64;
    constexpr std::size_t shared_block = 8192;
    const bool is_parallel = options.parallel_for && rows.count > 1024;
    const std::size_t block = is_parallel ? shared_block : cached_block;
    if (instances_.size() < block) {
        instances_.resize(block);
        unresolved_.resize(block);
    }

    ListWriter writer{list};
    for (std::size_t first = 0; first < rows.count; first += block) {
        const auto gather_rows = [&](auto row_at) {
            return gather(resolver, std::min(block, rows.count - first), row_at, instances_.data(), unresolved_.data());
        };
        const Gathered gathered = rows.rows != nullptr
                                      ? gather_rows([next = rows.rows + first](std::size_t i) { return next[i]; })
                                      : gather_rows([first](std::size_t i) { return static_cast<Row>(first + i); });
        std::span instances = std::span{instances_}.first(gathered.instances);
        for (const std::uint32_t i : std::span{unresolved_}.first(gathered.unresolved)) resolve(resolver, instances[i]);
        if (area) instances = instances.first(cull(list.view(), *area, instances));
        batch(writer, resolver, instances, area);
        if (is_parallel) {
            emit_in_parallel(list.view(), instances, writer.vertices(), options.parallel_for);
        } else {
            emit(list.view(), instances, writer.vertices());
        }
    }
}

}  // namespace kineo::detail

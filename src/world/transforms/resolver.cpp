#include "world/transforms/resolver.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/skeleton_shapes.hpp"
#include "play/playback.hpp"
#include "play/state.hpp"
#include "world/transforms/resolve_kernel.hpp"

namespace kineo::detail {
namespace {

const Frame& frame_data(const AssetData& asset, const PreparedFrame& frame) {
    return asset.frames[asset.clips[index(frame.clip)].frames.first + frame.index];
}

/// Takes out of the parent's space what a child does not inherit.
HWY_NOINLINE void keep_inherited(Inherited inherit, GlobalTransform& space) {
    if (!inherit.alpha) space.alpha = space.tint_alpha = 1;
    if (inherit.rotation && inherit.scale && inherit.flips) return;
    const Affine m = flipped(space.axes.at({}), space.flip_x, space.flip_y);
    // A negative scale is taken to be in x, as it is in a sprite that was mirrored by it.
    const float area = m.a * m.d - m.b * m.c;
    const float width = std::copysign(std::sqrt(m.a * m.a + m.b * m.b), area);
    const Axes turn = width != 0 ? Axes{{m.a / width, m.a / width}, {-m.b / width, m.b / width}} : Axes{};
    const Axes back{turn.diagonal, Vec2{} - turn.across};
    const Axes kept = (inherit.rotation ? turn : Axes{}) * (inherit.scale ? back * Axes::of(m) : Axes{});
    if (!inherit.flips) space.flip_x = space.flip_y = false;
    space.axes = Axes::of(flipped(kept.at({}), space.flip_x, space.flip_y));
}

/// Takes a sprite's own transform into the space that it is attached in.
HWY_INLINE void put_within(const GlobalTransform& space, GlobalTransform& transform) {
    transform.axes = space.axes * transform.axes;
    transform.offset = space.axes * transform.root + space.offset;
    transform.root = space.root;
    transform.alpha = std::clamp(space.alpha, 0.0F, 1.0F) * std::min(transform.alpha, 1.0F);
    transform.tint_alpha = space.tint_alpha;
    transform.clock_row = space.clock_row;
    transform.visible = transform.visible && space.visible;
    transform.behind = space.behind;
    transform.lacks_point = space.lacks_point;
    transform.flip_x = transform.flip_x != space.flip_x;
    transform.flip_y = transform.flip_y != space.flip_y;
}

}  // namespace

HWY_NOINLINE Pose Resolver::pose(Row row, Row clock_row) const {
    const Asset& asset = clocks.asset(row);
    if (clock_row != row) {
        const Asset& other = clocks.asset(clock_row);
        const PlayerState state = skeletons.state(clock_row, clocks);
        if (current_clip(state) == ClipId::none) return {};
        return pose_at(asset, asset.find(other.clip(current_clip(state)).name), time_in_clip(other, state));
    }
    if (placements.has(row, Feature::skeleton)) return pose_of(asset, skeletons.state(row, clocks));
    const PreparedFrame& shown = clocks.frame(row);
    if (shown.clip == ClipId::none) return {asset, ClipId::none, 0};
    const ClipInfo& facts = AssetData::of(asset).clip_info[index(shown.clip)];
    if (facts.has_motion || facts.changes_color) return pose_of(asset, clocks.state(row));
    return {asset, shown.clip, shown.index, 0, clocks.color(row)};
}

// Layers of equipment nearly always have their wearer's timing, and then its frame's index is theirs.
HWY_NOINLINE const PreparedFrame& Resolver::shared_frame(Row row, Row clock_row) const {
    const AssetData& asset = AssetData::of(clocks.asset(row));
    const AssetData& other = AssetData::of(clocks.asset(clock_row));
    if (const PreparedFrame& shared = clocks.frame(clock_row); shared.clip != ClipId::none) {
        const Clip& clip = other.clips[index(shared.clip)];
        const PreparedFrame& same = prepared_frame(asset, asset.find(clip.name), shared.index);
        if (same.clip != ClipId::none && asset.clips[index(same.clip)].duration == clip.duration) {
            const Frame& own = frame_data(asset, same);
            const Frame& theirs = frame_data(other, shared);
            const bool same_count = asset.clips[index(same.clip)].frames.count == clip.frames.count;
            if (same_count && own.start == theirs.start && own.duration == theirs.duration && own.duration > Flicks{})
                return same;
        }
    }
    const Pose shown = pose(row, clock_row);
    return prepared_frame(asset, shown.clip(), shown.frame());
}

bool Resolver::shows_skeleton(Row row, Row clock_row) const {
    return placements.has(row, Feature::skeleton) &&
           (AssetData::of(clocks.asset(row)).parts.empty() || pose(row, clock_row).parts().empty());
}

Affine Resolver::resting_matrix(Row row) const {
    for (; row != no_row; row = hierarchy[row].parent) cache.ancestors.push_back(row);
    GlobalTransform space;
    for (; !cache.ancestors.empty(); cache.ancestors.pop_back()) {
        row = cache.ancestors.back();
        GlobalTransform own{.axes = placements.own(row).axes,
                            .root = placements.positions[row],
                            .flip_x = placements.shows_flipped_x(row),
                            .flip_y = placements.has(row, Feature::flip_y)};
        keep_inherited(hierarchy[row].inherit, space);
        put_within(space, own);
        space = own;
    }
    return space.axes.at(space.position());
}

PlacedPose Resolver::placed(Row row, const GlobalTransform& transform) const {
    const Affine outer = for_y_axis(transform.axes.at(transform.position()), cache.y_axis());
    if (shows_skeleton(row, transform.clock_row))
        return PlacedPose::of(skeleton_pose(row, transform.clock_row).share(), outer, placements.layout(row),
                              pose(row, transform.clock_row));
    return {pose(row, transform.clock_row), outer, placements.layout(row)};
}

inline Axes Resolver::tweened_axes(Row row, const Axes& resting) const {
    const auto value = [&](Property property) { return placements.properties.get(property, row); };
    const Transform change{{}, value(Property::rotation), {value(Property::scale_x), value(Property::scale_y)}};
    return Axes::of(change.matrix()) * resting;
}

inline GlobalTransform Resolver::own_transform(Row row) const {
    const SpriteCore& core = placements.cores[row];
    Axes axes = placements.own(row).axes;
    Vec2 position = placements.positions[row];
    float alpha = 1;
    if (core.has(Feature::properties)) {
        const PropertyColumns& properties = placements.properties;
        position = position + Vec2{properties.get(Property::x, row), properties.get(Property::y, row)};
        alpha = properties.get(Property::alpha, row);
        if (core.has(Feature::tweened_axes)) axes = tweened_axes(row, axes);
    }
    return {.axes = axes,
            .root = position,
            .alpha = alpha,
            .clock_row = row,
            .visible = !core.has(Feature::hidden),
            .flip_x = placements.shows_flipped_x(row),
            .flip_y = core.has(Feature::flip_y)};
}

inline void Resolver::flip_if_y_is_up(Axes& axes) const {
    if (cache.y_axis() == YAxis::up) axes = axes.scaled({1, -1});
}

HWY_NOINLINE Affine Resolver::layout_matrix(Row row, Row clock_row, const PreparedFrame& frame) const {
    const Layout layout = placements.layout(row);
    if (shows_skeleton(row, clock_row)) return layout.matrix(skeleton_box(clocks.asset(row)));
    return layout.nine_slice || placements.has(row, Feature::skeleton)
               ? PlacedPose{pose(row, clock_row), Affine{}, layout}.matrix()
               : layout.matrix(frame.box);
}

inline void Resolver::enter_clip(Row row, const PreparedFrame& frame, GlobalTransform& transform) const {
    flip_if_y_is_up(transform.axes);
    if (placements.has(row, Feature::size | Feature::skeleton) || transform.clock_row != row) [[unlikely]] {
        const Affine inner = layout_matrix(row, transform.clock_row, frame);
        transform.offset = transform.offset + transform.axes * Vec2{inner.tx, inner.ty};
        transform.axes = transform.axes * Axes::of(inner);
        return;
    }
    transform.offset = transform.offset - transform.axes * placements.cores[row].pivot;
}

inline void Resolver::enter_point(Row row, const PreparedFrame& frame, const Affine& point,
                                  GlobalTransform& transform) const {
    enter_clip(row, frame, transform);
    transform.offset = transform.offset + transform.axes * Vec2{point.tx, point.ty};
    transform.axes = transform.axes * Axes::of(point);
    flip_if_y_is_up(transform.axes);
}

HWY_NOINLINE bool Resolver::enter_skeleton_point(Row row, std::uint64_t name_hash, GlobalTransform& transform) const {
    if (!placements.has(row, Feature::skeleton)) return false;
    std::optional<Affine> point = skeleton_point(*skeleton_pose(row, transform.clock_row), name_hash);
    if (!point) {
        const Pose shown = pose(row, transform.clock_row);
        const PreparedFrame& added = prepared_frame(AssetData::of(clocks.asset(row)), shown.clip(), shown.frame());
        if (const PreparedPoint* on_frame = added.find_point(name_hash)) {
            point = on_frame->matrix;
            transform.behind = on_frame->behind;
        }
    }
    if (point) enter_point(row, no_frame, *point, transform);
    return point.has_value();
}

HWY_NOINLINE void Resolver::remove_tweens(Row row, GlobalTransform& transform) const {
    GlobalTransform resting{.axes = placements.own(row).axes, .root = placements.positions[row]};
    if (placements.has(row, Feature::parent)) put_within(cache.space(row), resting);
    transform.axes = resting.axes;
    transform.root = resting.root;
    transform.offset = resting.offset;
}

inline GlobalTransform Resolver::space_in(GlobalTransform space, Row child) const {
    const Links& links = hierarchy[child];
    const Row parent = links.parent;
    if (!links.inherit.tweens) [[unlikely]]
        remove_tweens(parent, space);
    space.behind = false;
    if (links.point_hash != 0) {
        const PreparedFrame& shown = frame(parent, space.clock_row);
        if (const PreparedPoint* point = shown.find_point(links.point_hash)) {
            enter_point(parent, shown, point->matrix, space);
            space.behind = point->behind;
        } else if (!enter_skeleton_point(parent, links.point_hash, space)) {
            space.visible = false;
            space.lacks_point = true;
        }
    } else if (links.shares_clock && placements.has(parent, any_layout)) {
        // A layer is drawn in the space of the parent's clip, wherever an anchor or a size has put that.
        enter_clip(parent, frame(parent, space.clock_row), space);
        flip_if_y_is_up(space.axes);
    }
    if (!links.shares_clock) space.clock_row = child;
    if (const Color tint = placements.own(parent).tint; tint.a != 255)
        space.tint_alpha *= static_cast<float>(tint.a) / 255;
    if (links.inherit != Inherited{}) [[unlikely]]
        keep_inherited(links.inherit, space);
    return space;
}

// Most parents are roots, and are quicker to work out again than to look up.
inline GlobalTransform Resolver::parent_transform(Row child) const {
    const Row parent = hierarchy[child].parent;
    return placements.has(parent, Feature::parent) ? cached_transform(parent) : own_transform(parent);
}

HWY_NOINLINE GlobalTransform Resolver::cached_transform(Row row) const {
    for (; placements.has(row, Feature::parent) && cache.find(row) == nullptr; row = hierarchy[row].parent) {
        cache.ancestors.push_back(row);
    }
    if (cache.find(row) == nullptr) cache.add(row, own_transform(row));
    for (; !cache.ancestors.empty(); cache.ancestors.pop_back()) {
        const Row child = cache.ancestors.back();
        GlobalTransform transform = own_transform(child);
        const GlobalTransform within = space_in(*cache.find(std::exchange(row, child)), child);
        put_within(within, transform);
        cache.add(child, transform, within);
    }
    return *cache.find(row);
}

GlobalTransform Resolver::space(Row child) const { return space_in(parent_transform(child), child); }

GlobalTransform Resolver::transform(Row row) const {
    GlobalTransform transform = own_transform(row);
    if (placements.has(row, Feature::parent)) put_within(space(row), transform);
    return transform;
}

float Resolver::resting_y(Row row) const {
    GlobalTransform resting{.root = placements.positions[row]};
    if (placements.has(row, Feature::parent)) put_within(space(row), resting);
    return resting.position().y;
}

Color Resolver::tint(Row row) const {
    Color tint = placements.own(row).tint;
    for (; hierarchy[row].inherit.color; row = hierarchy[row].parent) {
        const Color above = placements.own(hierarchy[row].parent).tint;
        tint = modulate(tint, {above.r, above.g, above.b, 255});
    }
    return tint;
}

Paint Resolver::paint(Row row) const {
    Paint paint = placements.paints[row];
    if (!placements.has(row, Feature::parent)) return paint;
    for (; hierarchy[row].inherit.color; row = hierarchy[row].parent)
        paint.color = placements.paints[hierarchy[row].parent].color * paint.color;
    return paint;
}

void Resolver::resolve_positions(std::vector<Vec2>& positions) const {
    const std::span<const float> xs = placements.properties.column(Property::x);
    const std::span<const float> ys = placements.properties.column(Property::y);
    if (xs.empty() && ys.empty() && hierarchy.rows() == 0) return positions.clear();
    positions.resize(placements.positions.size());
    const std::span<const Vec2> own = placements.positions;
    for (std::size_t row = 0; row < ys.size(); ++row) positions[row] = own[row] + Vec2{0, ys[row]};
    std::ranges::copy(own.subspan(ys.size()), positions.begin() + std::ssize(ys));
    for (std::size_t row = 0; row < xs.size(); ++row) positions[row].x += xs[row];
}

inline void Resolver::resolve_child(Row row, SpriteCore& core, ResolvedColumns& resolved) const {
    const GlobalTransform global = transform(row);
    if (hierarchy[row].inherit.color) [[unlikely]] {
        core.tint = tint(row);
        core.set_paint_features(paint(row));
    }
    if (global.behind != core.has(Feature::behind)) [[unlikely]]
        placements.set_behind(row, global.behind);
    core.axes = global.axes;
    core.tint = faded(core.tint, global.tint_alpha);
    core.fade(global.alpha);
    core.set(Feature::hidden_by_parent, !global.visible);
    resolved.positions[row] = global.position();
    if (!resolved.families.empty()) resolved.families[row] = {global.root, global.offset};
    if (global.clock_row == row) return;

    if (resolved.frames.empty()) resolved.frames.assign(clocks.frames().begin(), clocks.frames().end());
    const PreparedFrame& shown = shared_frame(row, global.clock_row);
    resolved.frames[row] = &shown.quads;
    core.pivot = pivot_of(placements.layout(row), shown.box);
    if (shown.clip != ClipId::none && AssetData::of(clocks.asset(row)).clip_info[index(shown.clip)].changes_color) {
        core.tint = modulate(core.tint, Pose{clocks.asset(row), shown.clip, shown.index}.color());
    }
}

HWY_NOINLINE HWY_FLATTEN void Resolver::resolve_core(Row row, SpriteCore& core, ResolvedColumns& resolved) const {
    const OwnValues own = placements.own_values[row];
    core.tint = own.tint;
    if (core.has(Feature::parent)) {
        resolve_child(row, core, resolved);
    } else {
        core.axes = core.has(Feature::tweened_axes) ? tweened_axes(row, own.axes) : own.axes;
        core.fade(placements.properties.get(Property::alpha, row));
        core.set(Feature::hidden_by_parent, false);
    }
    if (!core.has(Feature::size | Feature::held_color | Feature::multiplied_color)) return;

    if (core.has(Feature::size)) {
        const FrameQuads* shown = resolved.frames.empty() ? clocks.frames()[row] : resolved.frames[row];
        core.axes = core.axes.scaled(size_factor(placements.layout(row), shown->frame->box));
    }
    if (core.has(Feature::held_color) && !hierarchy[row].shares_clock)
        core.tint = modulate(core.tint, clocks.color(row));
    if (core.has(Feature::multiplied_color)) {
        core.tint = modulate(as_vertex_color(paint(row).color).value_or(white), core.tint);
    }
}

void Resolver::resolve_rows(ResolvedColumns& resolved, bool snaps) const {
    resolve_positions(resolved.positions);
    resolved.frames.clear();
    resolved.families.resize(snaps ? hierarchy.rows() : 0);
    const ResolveColumns columns{placements.cores.data(),
                                 placements.own_values.view(),
                                 hierarchy.links(),
                                 clocks.frames().data(),
                                 resolved.positions.data(),
                                 snaps ? resolved.families.data() : nullptr,
                                 placements.properties.column(Property::alpha),
                                 cache.y_axis()};
    const std::span<Row> rows = placements.pending_rows;
    bool some_are_done = false;
    for (std::size_t i = 0; (i += resolve_common_rows(columns, rows.subspan(i))) < rows.size(); ++i) {
        SpriteCore& core = placements.cores[rows[i]];
        resolve_core(rows[i], core, resolved);
        if (core.has(Placements::changing_features)) continue;
        core.set(core.has(Placements::features_to_resolve) ? Feature::pending : Feature::pending | Feature::resolved,
                 false);
        rows[i] = no_row;
        some_are_done = true;
    }
    if (some_are_done) std::erase(placements.pending_rows, no_row);
}

SpriteColumns Resolver::resolve(ResolvedColumns& resolved, bool snaps) const {
    // A game may draw a few orders at a time, or through several cameras.
    const std::pair now{cache.changes(), snaps};
    if (std::exchange(resolved.made_for, now) != now) resolve_rows(resolved, snaps);
    return {.cores = placements.cores.data(),
            .positions = resolved.positions.empty() ? placements.positions.data() : resolved.positions.data(),
            .frames = resolved.frames.empty() ? clocks.frames().data() : resolved.frames.data(),
            .families = resolved.families.data(),
            .skins = placements.skins.stored().data()};
}

}  // namespace kineo::detail

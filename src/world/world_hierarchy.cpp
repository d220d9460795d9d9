#include <algorithm>

#include "model/sort.hpp"
#include "tween/tween_space.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Axes;
using detail::Feature;
using detail::no_row;
using detail::Row;

namespace {

/// Gives the sprite the placement that shows it where it was within `space`. Its tweens go on from there.
void leave_space(detail::Placements& placements, Row row, const detail::GlobalTransform& space) {
    const Properties tweened = placements.properties[row];
    const Vec2 position = space.root + (space.axes * (placements.positions[row] + tweened.position) + space.offset);
    placements.positions[row] = position - tweened.position;
    const Affine outer = space.axes.at({});
    if (outer == Affine{}) return;

    // A tween's rotation and scale act between the space and the sprite's own axes.
    const Affine change = Transform{{}, tweened.rotation, tweened.scale}.matrix();
    const std::optional<Affine> undo = change.inverse();
    const Axes axes = Axes::of(undo ? *undo * outer * change : outer) * placements.own(row).axes;
    placements.set_flips(row, placements.has(row, Feature::flip_x) != space.flip_x,
                         placements.has(row, Feature::flip_y) != space.flip_y);
    placements.set_matrix(row, placements.with_flips(row, axes.at(placements.positions[row])));
}

}  // namespace

bool World::attach(SpriteId child, SpriteId parent, const AttachOptions& options) {
    Impl& impl = *impl_;
    const std::optional<Row> row = impl.handles.find(child);
    const std::optional<Row> parent_row = impl.handles.find(parent);
    if (!row || !parent_row || impl.hierarchy.is_in_family(*parent_row, *row)) return false;
    impl.transform_cache.invalidate(*row, impl.hierarchy);
    impl.unlink(*row);
    impl.hierarchy.attach(*row, *parent_row, options);
    impl.placements.set(*row, Feature::parent);
    impl.placements.cores[*parent_row].set(Feature::children);
    impl.order.note_parent_change(*row, *parent_row);
    if (impl.update_hold(*row)) impl.update_children(*row);
    impl.update_time_scales(*row);
    impl.forget_felt_positions(*row);
    return true;
}

bool World::detach(SpriteId child, YAxis y_axis) {
    Impl& impl = *impl_;
    const std::optional<Row> row = impl.handles.find(child);
    if (!row || !impl.placements.has(*row, Feature::parent)) return row.has_value();
    const detail::GlobalTransform space = impl.resolver(y_axis).space(*row);
    impl.transform_cache.invalidate(*row, impl.hierarchy);
    impl.unlink(*row);
    // From its old positions to its new ones, as `leave_space` takes them.
    const Vec2 offset = impl.placements.properties[*row].position;
    const Affine moves = space.axes.at(space.position() + space.axes * offset - offset);
    leave_space(impl.placements, *row, space);
    impl.animate(child, [&](auto& runs, auto& values) { detail::transform_moves(runs, values, moves); });
    impl.order.note_move();
    impl.order.note_parent_change(*row, no_row);
    if (impl.update_hold(*row)) impl.update_children(*row);
    impl.update_time_scales(*row);
    impl.forget_felt_positions(*row);
    return true;
}

SpriteId World::parent(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    const Row parent = row ? impl_->hierarchy[*row].parent : no_row;
    return parent != no_row ? impl_->handles.id(parent) : SpriteId{};
}

std::vector<SpriteId> World::children(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return {};
    std::vector<Row> rows;
    impl_->hierarchy.for_descendants(*row, [&](Row child) {
        rows.push_back(child);
        return false;
    });
    detail::sort_range(rows);
    std::vector<SpriteId> ids(rows.size());
    std::ranges::transform(rows, ids.begin(), [&](Row child) { return impl_->handles.id(child); });
    return ids;
}

void World::Impl::unlink(Row child) {
    if (!placements.has(child, Feature::parent)) return;
    const Row parent = hierarchy[child].parent;
    if (hierarchy[child].inherit.color) placements.set_paint(child, Paint{placements.paints[child]});
    hierarchy.detach(child);
    placements.set_behind(child, false);
    placements.cores[child].set(Feature::parent, false);
    update_from_clip(child);  // It may have had the pivot of a clip that it shared.
    placements.cores[parent].set(Feature::children, hierarchy[parent].first_child != no_row);
}

bool World::Impl::update_hold(Row row) {
    const detail::Links& links = hierarchy[row];
    const bool was_paused = pauses_children(row);
    clocks.hold(row, links.parent != no_row && pauses_children(links.parent), links.shares_clock);
    return pauses_children(row) != was_paused;
}

void World::Impl::update_children(Row row) {
    hierarchy.for_descendants(row, [&](Row below) { return update_hold(below); });
}

PlacedPose World::placed(SpriteId sprite, YAxis y_axis) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return {};
    const detail::Resolver resolver = impl_->resolver(y_axis);
    return resolver.placed(*row, resolver.transform(*row));
}

}  // namespace kineo

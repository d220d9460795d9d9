#include "world/world_impl.hpp"

namespace kineo {

using detail::Feature;
using detail::no_row;
using detail::Row;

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
    return true;
}

bool World::detach(SpriteId child) {
    return impl_->with_row(child, [&](Row row) {
        impl_->unlink(row);
        impl_->order.note_parent_change(row, no_row);
        if (impl_->update_hold(row)) impl_->update_children(row);
    });
}

SpriteId World::parent(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    const Row parent = row ? impl_->hierarchy[*row].parent : no_row;
    return parent != no_row ? impl_->handles.id(parent) : SpriteId{};
}

void World::Impl::unlink(Row child) {
    const Row parent = hierarchy[child].parent;
    if (parent == no_row) return;
    hierarchy.detach(child);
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

#include "play/state.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;

bool World::attach(SpriteId child, SpriteId parent, const AttachOptions& options) {
    if (!contains(child) || !contains(parent) || !impl_->hierarchy.attach(child, parent, options)) return false;
    if (impl_->follow_parent(child)) impl_->update_children(child);
    return true;
}

bool World::detach(SpriteId child) {
    if (!contains(child)) return false;
    impl_->hierarchy.detach(child);
    if (impl_->follow_parent(child)) impl_->update_children(child);
    return true;
}

SpriteId World::parent(SpriteId sprite) const {
    return contains(sprite) ? impl_->hierarchy.parent(sprite) : SpriteId{};
}

bool World::Impl::follow_parent(SpriteId sprite) {
    const std::optional<Row> parent = handles.find(hierarchy.parent(sprite));
    bool changed = false;
    with_row(sprite, [&](Row row) {
        const bool was_paused = pauses_children(row);
        looks.switches[row].is_child = parent.has_value();
        clocks.hold(row, parent && pauses_children(*parent), parent && hierarchy.find(sprite)->shares_clock);
        changed = pauses_children(row) != was_paused;
    });
    return changed;
}

void World::Impl::update_children(SpriteId sprite) {
    if (hierarchy.find(sprite) == nullptr) return;
    hierarchy.walk(sprite, [&](SpriteId member) { return member == sprite || follow_parent(member); });
}

PlacedPose World::placed(SpriteId sprite, YAxis y_axis) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return {};
    const detail::Stances stances = impl_->stances(y_axis);
    return stances.placed(*row, stances.stance(*row));
}

std::vector<SpriteId> World::overlapping(const PlacedShape& shape, PlacedPose::Name name, YAxis y_axis) const {
    const detail::Stances stances = impl_->stances(y_axis);
    std::vector<SpriteId> found;
    for (Row row = 0; row < impl_->handles.rows(); ++row) {
        if (impl_->looks.switches[row].hidden || detail::AssetData::of(impl_->clocks.asset(row).asset()).shapes.empty())
            continue;
        const detail::Stance stance = stances.stance(row);
        if (stance.visible && stances.placed(row, stance).overlaps(shape, name))
            found.push_back(impl_->handles.id(row));
    }
    return found;
}

}  // namespace kineo

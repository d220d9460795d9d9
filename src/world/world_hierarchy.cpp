#include "play/state.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;

bool World::attach(SpriteId child, SpriteId parent, const AttachOptions& options) {
    if (!contains(child) || !contains(parent) || !impl_->hierarchy.attach(child, parent, options)) return false;
    impl_->follow_parent(child);
    return true;
}

bool World::detach(SpriteId child) {
    if (!contains(child)) return false;
    impl_->hierarchy.detach(child);
    impl_->follow_parent(child);
    return true;
}

SpriteId World::parent(SpriteId sprite) const {
    return contains(sprite) ? impl_->hierarchy.parent(sprite) : SpriteId{};
}

void World::Impl::follow_parent(SpriteId sprite) {
    for (const SpriteId member : hierarchy.family(sprite)) {
        const std::optional<Row> parent = handles.find(hierarchy.parent(member));
        with_row(member, [&](Row row) {
            looks.switches[row].is_child = parent.has_value();
            clocks.hold(row, parent && (clocks.paused(*parent) || clocks.held(*parent) == detail::Hold::paused),
                        parent && hierarchy.find(member)->shares_clock);
        });
    }
}

PlacedPose World::placed(SpriteId sprite, YAxis y_axis) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return {};
    const detail::Stances stances = impl_->stances(y_axis);
    return stances.placed(*row, stances.stance(*row));
}

std::vector<SpriteId> World::overlapping(const PlacedShape& shape, PlacedPose::Name name, YAxis y_axis) const {
    detail::Stances::Memo memo{.round = 1};
    const detail::Stances stances = impl_->stances(y_axis, &memo);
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

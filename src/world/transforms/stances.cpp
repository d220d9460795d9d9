#include "world/transforms/stances.hpp"

#include <algorithm>

#include "draw/placing.hpp"
#include "play/playback.hpp"
#include "play/state.hpp"

namespace kineo::detail {

Row Stances::parent_row(Row row) const { return handles.find(hierarchy.parent(handles.id(row))).value_or(row); }

Pose Stances::pose(Row row) const {
    const bool shares_clock = looks.switches[row].is_child && hierarchy.find(handles.id(row))->shares_clock;
    return pose(row, shares_clock ? stance(row) : Stance{.leader = row});
}

Pose Stances::pose(Row row, const Stance& stance) const {
    const PreparedFrame& frame = clocks.frame(row);
    const Asset& asset = frame.owner->asset();
    const Row leader = stance.leader;
    if (leader == row)
        return frame.needs_state ? pose_of(asset, clocks.state(row)) : Pose{asset, frame.clip, frame.index};

    const Asset& lead = clocks.asset(leader).asset();
    const PlayerState state = clocks.state(leader);
    if (current_clip(state) == ClipId::none) return {};
    return pose_at(asset, asset.find(lead.clip(current_clip(state)).name), time_in_clip(lead, state));
}

Stance Stances::own_stance(Row row) const {
    return {.matrix = looks.placed(row).matrix, .leader = row, .visible = !looks.switches[row].hidden};
}

Stance Stances::child_stance(Row child, Row parent, const Stance& of_parent) const {
    Stance base = of_parent;
    const Hierarchy::Node& node = *hierarchy.find(handles.id(child));
    if (const std::optional<std::string>& name = node.point) {
        const std::optional<Affine> point = placed(parent, of_parent).point(*name);
        base.visible = base.visible && point;
        // A point's space is Y down, as the clip's is; the child's is the game's.
        if (point) base.matrix = facing(*point, cache.y_axis());
    } else if (node.shares_clock && looks.layouts[parent] != Layout{}) {
        // A layer is drawn in the space of the parent's clip, wherever an anchor or a size has put that.
        base.matrix = facing(placed(parent, of_parent).matrix(), cache.y_axis());
    }
    Properties properties;
    looks.properties.read_placement(parent, properties);
    const Stance own = own_stance(child);
    return {.matrix = base.matrix * own.matrix,
            .alpha = base.alpha * std::clamp(properties.alpha, 0.0F, 1.0F),
            .tint_alpha = base.tint_alpha * (static_cast<float>(looks.tints[parent].a) / 255),
            .leader = node.shares_clock ? base.leader : child,
            .visible = base.visible && own.visible};
}

const Stance& Stances::cached_stance(Row row) const {
    std::vector<Row>& pending = cache.pending;
    Row above = row;
    for (; looks.switches[above].is_child && cache.find(above) == nullptr; above = parent_row(above)) {
        pending.push_back(above);
    }
    const Stance* known = cache.find(above);
    if (known == nullptr) known = &cache.add(above, above, own_stance(above));
    for (; !pending.empty(); pending.pop_back()) {
        known = &cache.add(pending.back(), above, child_stance(pending.back(), above, *known));
        above = pending.back();
    }
    return *known;
}

// Most children have none of their own, so only the ancestors are cached.
Stance Stances::stance(Row row) const {
    if (!looks.switches[row].is_child) return own_stance(row);
    const Row parent = parent_row(row);
    return child_stance(row, parent, cached_stance(parent));
}

PlacedPose Stances::placed(Row row, const Stance& stance) const {
    return {pose(row, stance), facing(stance.matrix, cache.y_axis()), looks.layouts[row]};
}

}  // namespace kineo::detail

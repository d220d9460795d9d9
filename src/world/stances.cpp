#include "world/stances.hpp"

#include <algorithm>

#include "draw/placing.hpp"
#include "play/rules.hpp"
#include "play/state.hpp"

namespace kineo::detail {

Row Stances::parent_row(Row row) const { return handles.find(hierarchy.parent(handles.id(row))).value_or(row); }

Pose Stances::pose(Row row) const {
    const PreparedFrame& frame = clocks.frame(row);
    const Asset& asset = frame.owner->asset();
    Row leader = row;
    while (looks.switches[leader].is_child && hierarchy.find(handles.id(leader))->shares_clock)
        leader = parent_row(leader);
    if (leader == row)
        return frame.needs_state ? pose_of(asset, clocks.state(row)) : Pose{asset, frame.clip, frame.index};

    const Asset& lead = clocks.asset(leader).asset();
    const PlayerState state = clocks.state(leader);
    if (current_clip(state) == ClipId::none) return {};
    return pose_at(asset, asset.find(lead.clip(current_clip(state)).name), time_in_clip(lead, state));
}

Stance Stances::own_stance(Row row) const {
    Stance own{looks.matrices[row], 1, !looks.switches[row].hidden};
    if (looks.switches[row].has_properties) {
        Properties properties;
        looks.properties.read_placement(row, properties);
        own.matrix = properties.applied_to(own.matrix);
    }
    return own;
}

Stance Stances::child_stance(Row child, Row parent, const Stance& of_parent) const {
    Stance base = of_parent;
    const Hierarchy::Node& node = *hierarchy.find(handles.id(child));
    if (const std::optional<std::string>& name = node.point) {
        const std::optional<Affine> point = placed(parent, of_parent).point(*name);
        base.visible = base.visible && point;
        // A point's space is Y down, as the clip's is; the child's is the game's.
        if (point) base.matrix = facing(*point, y_axis);
    } else if (node.shares_clock && looks.layouts[parent] != Layout{}) {
        // A layer is drawn in the space of the parent's clip, wherever an anchor or a size has put that.
        base.matrix = facing(placed(parent, of_parent).matrix(), y_axis);
    }
    Properties properties;
    looks.properties.read_placement(parent, properties);
    const float alpha = std::clamp(properties.alpha, 0.0F, 1.0F) * static_cast<float>(looks.tints[parent].a) / 255;
    const Stance own = own_stance(child);
    return {base.matrix * own.matrix, base.alpha * alpha, base.visible && own.visible};
}

Stance Stances::stance(Row row) const {
    if (!looks.switches[row].is_child) return own_stance(row);
    std::vector<Row> own_list;
    std::vector<Row>& pending = memo != nullptr ? memo->pending : own_list;
    if (memo != nullptr) memo->rows.resize(handles.rows());
    const auto is_known = [&](Row at) { return memo != nullptr && memo->rows[at].first == memo->round; };

    Row above = row;
    for (; looks.switches[above].is_child && !is_known(above); above = parent_row(above)) pending.push_back(above);
    Stance result = is_known(above) ? memo->rows[above].second : own_stance(above);
    for (; !pending.empty(); pending.pop_back()) {
        result = child_stance(pending.back(), above, result);
        above = pending.back();
        if (memo != nullptr) memo->rows[above] = {memo->round, result};
    }
    return result;
}

PlacedPose Stances::placed(Row row, const Stance& stance) const {
    return {pose(row), facing(stance.matrix, y_axis), looks.layouts[row]};
}

}  // namespace kineo::detail

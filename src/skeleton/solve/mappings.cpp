#include <algorithm>

#include "skeleton/solve/bone_properties.hpp"
#include "skeleton/solve/constraints.hpp"

// Transform constraints that map any property of the target to any of their bones'.
namespace kineo::detail::solving {
namespace {

float read_world(const Affine& m, BoneProperty property, const BoneTransform& offsets) {
    switch (property) {
        case BoneProperty::rotation: {
            // Editors count up to a whole turn anticlockwise.
            const float angle = angle_of(x_axis(m)) + (determinant(m) > 0 ? offsets.rotation : -offsets.rotation);
            return angle > 0 ? angle - full_turn : angle;
        }
        case BoneProperty::x: return (m * Vec2{offsets.x, offsets.y}).x;
        case BoneProperty::y: return (m * Vec2{offsets.x, offsets.y}).y;
        case BoneProperty::scale_x: return length(x_axis(m)) + offsets.scale_x;
        case BoneProperty::scale_y: return length(y_axis(m)) + offsets.scale_y;
        // Editors measure the axis that points up, so the value jumps by a turn where that one points left.
        case BoneProperty::shear_y: return quarter_turn - angle_of({-m.c, m.d}) - angle_of(x_axis(m)) + offsets.shear_y;
    }
    return 0;
}

void write_world(Affine& m, BoneProperty property, float goal, float weight, bool additive) {
    switch (property) {
        case BoneProperty::rotation: turn(m, weight * wrap_angle(additive ? goal : goal - angle_of(x_axis(m)))); break;
        case BoneProperty::x: m.tx += weight * (additive ? goal : goal - m.tx); break;
        case BoneProperty::y: m.ty += weight * (additive ? goal : goal - m.ty); break;
        case BoneProperty::scale_x: set_x_axis(m, resized(x_axis(m), goal, weight, additive)); break;
        case BoneProperty::scale_y: set_y_axis(m, resized(y_axis(m), goal, weight, additive)); break;
        case BoneProperty::shear_y:
            turn_y_axis(m, weight * (additive ? goal : wrap_angle(goal + quarter_turn - axis_spread(m))));
            break;
    }
}

void write_local(BoneTransform& local, BoneProperty property, float goal, float weight, bool additive) {
    float& value = local.*member(property);
    if (!is_scale(property)) {
        value += weight * (additive ? goal : goal - value);
    } else if (value != 0) {
        value = additive ? value * mix(1, goal, weight) : mix(value, goal, weight);
    }
}

float mapped_goal(const ConstraintRun& run, const TransformSettings& settings, const PropertyMapping& mapping) {
    const float read = read_property(run.tree, run.target, mapping.from, settings.local_source, settings.offsets);
    const float goal = mapping.to_offset + (read - mapping.from_offset) * mapping.scale;
    if (!settings.clamp) return goal;
    return std::clamp(goal, std::min(mapping.to_offset, mapping.max), std::max(mapping.to_offset, mapping.max));
}

}  // namespace

float read_property(BoneTree& tree, BoneId bone, BoneProperty property, bool local, const BoneTransform& offsets) {
    if (local) return tree.local(bone).*member(property) + offsets.*member(property);
    return read_world(tree.world(bone), property, offsets);
}

void run_mappings(const ConstraintRun& run, const TransformSettings& settings) {
    BoneTree& tree = run.tree;
    for (const BoneId bone : run.bones) {
        if (!tree.active(bone)) continue;
        BoneTransform local = tree.local(bone);
        for (const PropertyMapping& mapping : slice(tree.skeleton().mappings, settings.mappings)) {
            const float weight = mix_of(run.values, mapping.to);
            if (weight == 0) continue;
            const float goal = mapped_goal(run, settings, mapping);
            if (settings.local_target) {
                write_local(local, mapping.to, goal, weight, settings.additive);
            } else {
                write_world(tree.world(bone), mapping.to, goal, weight, settings.additive);
            }
        }
        if (settings.local_target) {
            tree.set_local(bone, local);
        } else {
            tree.set_world_done(bone);
        }
    }
}

}  // namespace kineo::detail::solving

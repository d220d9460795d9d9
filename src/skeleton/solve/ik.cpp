#include <algorithm>

#include "skeleton/solve/arm.hpp"
#include "skeleton/solve/constraints.hpp"

namespace kineo::detail::solving {
namespace {

void stretch_bone(BoneTransform& bone, float factor, StretchY stretch_y) {
    bone.scale_x *= factor;
    if (stretch_y == StretchY::uniform) bone.scale_y *= factor;
    if (stretch_y == StretchY::volume) bone.scale_y /= factor < 0.7F ? 0.25F + 0.642857F * factor : factor;
}

/// Turns the bone so that its X axis, whatever the sign of its scale, has the angle `aim`.
void turn_towards(BoneTransform& bone, float aim, float weight) {
    bone.rotation += weight * fold_angle(aim - (bone.scale_x < 0 ? half_turn : 0) - bone.rotation);
}

/// How two bones reach a target, for a positive bend.
struct Reach {
    float upper_angle;  ///< By which the tip lies off the upper bone.
    float bend;
    bool too_far = false;
};

Reach reach_evenly(const Arm& arm, float squared_distance) {
    const float wanted = arm.cosine_to_reach(squared_distance);
    const float cosine = std::clamp(wanted, -1.F, 1.F);
    const Vec2 bend{cosine, portable::sine_of(cosine)};
    return {angle_of(arm.tip(bend)), angle_of(bend), wanted > 1};
}

Reach reach_unevenly(const Arm& arm, float squared_distance, Vec2 upper_scale) {
    if (const std::optional<Vec2> tip = arm.tip_at(squared_distance)) {
        return {angle_of(*tip), angle_of({(tip->x - arm.upper) * upper_scale.y, tip->y * upper_scale.x})};
    }
    const Vec2 bend = arm.closest_bend(squared_distance);
    return {angle_of(arm.tip(bend)), angle_of(bend)};
}

void bend_two_bones(const ConstraintRun& run, Vec2 target, StretchY stretch_y) {
    BoneTree& tree = run.tree;
    const ConstraintValues& values = run.values;
    BoneTransform upper = tree.local(run.bones[0]);
    BoneTransform lower = tree.local(run.bones[1]);
    const Vec2 scale{std::abs(upper.scale_x), std::abs(upper.scale_y)};
    const bool even = std::abs(scale.x - scale.y) <= ik_epsilon;
    if (!even || (values.stretch && tree.rules().ik_stretch_zeroes_y)) lower.y = 0;

    const Affine parent = tree.parent_world(run.bones[0]);
    const float lower_scale = std::abs(lower.scale_x);
    const Arm arm{length(offset_in_parent(parent, upper, tree.world(run.bones[0]) * Vec2{lower.x, lower.y})),
                  scale * (lower_scale * tree.skeleton()[run.bones[1]].length)};
    if (arm.upper < ik_epsilon) {
        upper = aimed_local(tree, run.bones[0], target, {.mix = values.mix, .stretch = values.stretch}, StretchY::none);
        lower.rotation = 0;
    } else {
        const float full_reach = arm.upper + arm.radii.x;
        const auto [offset, squared_distance] = softened(offset_in_parent(parent, upper, target), full_reach,
                                                         values.softness * scale.x * (lower_scale + 1) / 2);
        const Reach reach = even ? reach_evenly(arm, squared_distance) : reach_unevenly(arm, squared_distance, scale);

        const float side = values.bend_positive ? 1.F : -1.F;
        const float mirror = (upper.scale_x < 0) == (upper.scale_y < 0) ? 1.F : -1.F;
        const float elbow_angle = mirror * angle_of({lower.x, lower.y});
        const float aim = angle_of(offset) - side * reach.upper_angle;
        turn_towards(upper, (even ? wrap_angle(aim) : aim) - elbow_angle, values.mix);
        turn_towards(lower, mirror * (side * reach.bend + elbow_angle - lower.shear_x), values.mix);
        if (values.stretch && reach.too_far)
            stretch_bone(upper, mix(1, length(offset) / full_reach, values.mix), stretch_y);
        if (tree.rules().ik_zeroes_shear) upper.shear_x = upper.shear_y = 0;
    }
    tree.set_local(run.bones[0], upper);
    tree.set_local(run.bones[1], lower);
}

}  // namespace

BoneTransform aimed_local(BoneTree& tree, BoneId bone, Vec2 target, const ConstraintValues& values,
                          StretchY stretch_y) {
    const Vec2 in_world = target - origin(tree.world(bone));
    const Parentage from = tree.parentage(bone);
    const Inherit inherit = tree.rules().ik_ignores_inherit ? Inherit::normal : from.inherit;
    BoneTransform local = tree.local(bone);

    Affine space = from.parent;
    float aim = -local.shear_x;
    if (inherit == Inherit::no_rotation_or_reflection) {
        space = unreflected_axes(from.parent);
        set_origin(space, origin(from.parent));
        aim += angle_of(x_axis(from.parent));
    }
    const Vec2 offset = inherit == Inherit::only_translation ? in_world : offset_in_parent(space, local, target);
    turn_towards(local, aim + angle_of(offset), values.mix);

    const float reach = tree.skeleton()[bone].length * local.scale_x;
    const float distance = length(is_no_scale(inherit) ? in_world : offset);
    if (reach > ik_epsilon && ((values.compress && distance < reach) || (values.stretch && distance > reach))) {
        stretch_bone(local, mix(1, distance / reach, values.mix), stretch_y);
    }
    return local;
}

void run_ik(const ConstraintRun& run, const IkSettings& settings) {
    BoneTree& tree = run.tree;
    if (run.values.mix == 0 || !tree.active(run.bones.front()) || !tree.active(run.bones.back())) return;
    if (settings.in_world) {
        run_world_ik(run);
        return;
    }
    const Vec2 target = origin(tree.world(run.target));
    if (run.bones.size() == 1) {
        tree.set_local(run.bones[0], aimed_local(tree, run.bones[0], target, run.values, settings.stretch_y));
    } else if (!tree.rules().ik_needs_normal_inherit ||
               (tree.inherit(run.bones[0]) == Inherit::normal && tree.inherit(run.bones[1]) == Inherit::normal)) {
        bend_two_bones(run, target, settings.stretch_y);
    }
}

}  // namespace kineo::detail::solving

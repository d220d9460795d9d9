#include "skeleton/solve/bone_properties.hpp"
#include "skeleton/solve/constraints.hpp"

// Transform constraints in which each property follows the same one of the target.
namespace kineo::detail::solving {
namespace {

void follow_in_world(const ConstraintRun& run, const TransformSettings& settings, Affine& bone) {
    const ConstraintValues& mixes = run.values;
    const BoneTransform& offsets = settings.offsets;
    const bool additive = settings.additive;
    const Affine target = run.tree.world(run.target);
    const float mirror = determinant(target) > 0 ? 1.F : -1.F;

    if (mixes.mix_rotation != 0) {
        const float from = additive ? 0 : angle_of(x_axis(bone));
        turn(bone, mixes.mix_rotation * fold_angle(angle_of(x_axis(target)) + mirror * offsets.rotation - from));
    }

    const Vec2 step = target * Vec2{offsets.x, offsets.y} - (additive ? Vec2{} : origin(bone));
    bone.tx += step.x * mixes.mix_x;
    bone.ty += step.y * mixes.mix_y;

    const auto scales = [&](float weight) {
        return run.tree.rules().transform_positive_only ? weight > 0 : weight != 0;
    };
    if (scales(mixes.mix_scale_x)) {
        set_x_axis(bone, resized(x_axis(bone), length(x_axis(target)) + offsets.scale_x, mixes.mix_scale_x, additive));
    }
    if (scales(mixes.mix_scale_y)) {
        set_y_axis(bone, resized(y_axis(bone), length(y_axis(target)) + offsets.scale_y, mixes.mix_scale_y, additive));
    }

    if (mixes.mix_shear_y > 0) {
        // A mirrored target adds half a turn clockwise.
        const float shear = additive ? wrap_angle(axis_spread(target) - half_turn) + quarter_turn
                                     : wrap_angle(axis_spread(target) - axis_spread(bone));
        turn_y_axis(bone, mixes.mix_shear_y * (shear + mirror * offsets.shear_y));
    }
}

float followed_locally(BoneProperty property, float value, float goal, float weight, bool additive,
                       const SkeletonRules& rules) {
    if (is_scale(property)) {
        if (value == 0 || (rules.transform_positive_only && value <= 0.00001F)) return value;
        // The division is no mistake: the editors have it.
        return additive ? value * mix(1, goal, weight) : mix(value, goal, weight) / value;
    }
    if (additive) return value + goal * weight;
    if (property == BoneProperty::shear_y && rules.transform_positive_only) return value;
    const bool is_angle = property == BoneProperty::rotation || property == BoneProperty::shear_y;
    return value + (is_angle && rules.transform_wraps_local ? wrap_angle(goal - value) : goal - value) * weight;
}

void follow_locally(const ConstraintRun& run, const TransformSettings& settings, BoneId bone) {
    BoneTransform local = run.tree.local(bone);
    for (const BoneProperty property : all_properties) {
        const float weight = mix_of(run.values, property);
        if (weight == 0) continue;
        const float goal = read_property(run.tree, run.target, property, true, settings.offsets);
        float& value = local.*member(property);
        value = followed_locally(property, value, goal, weight, settings.additive, run.tree.rules());
    }
    run.tree.set_local(bone, local);
}

}  // namespace

void run_transform(const ConstraintRun& run, const TransformSettings& settings) {
    if (!has_any_mix(run.values)) return;
    if (settings.mapped) {
        run_mappings(run, settings);
        return;
    }
    for (const BoneId bone : run.bones) {
        if (!run.tree.active(bone)) continue;
        if (settings.local_target) {
            follow_locally(run, settings, bone);
        } else {
            follow_in_world(run, settings, run.tree.world(bone));
            run.tree.set_world_done(bone);
        }
    }
}

}  // namespace kineo::detail::solving

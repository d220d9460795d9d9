#include "skeleton/solve/arm.hpp"
#include "skeleton/solve/constraints.hpp"

namespace kineo::detail::solving {
namespace {

bool is_simple_limb(const BoneTransform& upper, const BoneTransform& lower) {
    const float shear =
        std::abs(upper.shear_x) + std::abs(upper.shear_y) + std::abs(lower.shear_x) + std::abs(lower.shear_y);
    const float shortest = upper.scale_x * (std::abs(lower.x) + std::abs(lower.y)) / 2;
    return shear == 0 && upper.scale_x == upper.scale_y && lower.scale_x > 0 && shortest >= ik_epsilon;
}

}  // namespace

bool bend_simple_limb(const ConstraintRun& run, const IkSettings& settings) {
    BoneTree& tree = run.tree;
    if (run.bones.size() != 2 || settings.in_world || run.values.mix != 1 || run.values.stretch) return false;
    for (const BoneId bone : run.bones) {
        if (!tree.active(bone) || tree.inherit(bone) != Inherit::normal) return false;
    }
    const Vec2 target = origin(tree.world(run.target));
    const Affine parent = tree.parent_world(run.bones[0]);
    const BoneTransform upper = tree.local(run.bones[0]);
    const BoneTransform lower = tree.local(run.bones[1]);
    if (!is_simple_limb(upper, lower) || singular_for_ik(parent)) return false;

    const float elbow_distance = length({lower.x, lower.y});
    const Vec2 elbow = Vec2{lower.x, lower.y} * (1 / elbow_distance);
    const float radius = upper.scale_x * lower.scale_x * tree.skeleton()[run.bones[1]].length;
    const Arm arm{elbow_distance * upper.scale_x, {radius, radius}};

    const auto [offset, squared_distance] = softened(offset_in_parent(parent, upper, target), arm.upper + radius,
                                                     run.values.softness * upper.scale_x * (lower.scale_x + 1) / 2);
    const float cosine = std::clamp(arm.cosine_to_reach(squared_distance), -1.F, 1.F);
    const Vec2 bend{cosine, portable::sine_of(cosine) * (run.values.bend_positive ? 1.F : -1.F)};
    const Vec2 tip = rotated(unit(arm.tip(bend)), elbow);

    tree.set_heading(run.bones[0], rotated(unit(offset), {tip.x, -tip.y}), {upper.scale_x, upper.scale_y});
    tree.set_heading(run.bones[1], rotated(bend, elbow), {lower.scale_x, lower.scale_y});
    tree.end_headings(run.bones);
    return true;
}

}  // namespace kineo::detail::solving

#include <algorithm>

#include "skeleton/solve/constraints.hpp"

namespace kineo::detail::solving {
namespace {

/// The angle at a shoulder between the target and the elbow, given the three sides of their triangle.
float shoulder_angle(float upper, float lower, float distance) {
    if (upper + lower <= distance) return 0;
    if (distance + lower <= upper || distance + upper <= lower) return upper < lower ? half_turn : 0;
    const float cosine = (upper * upper + distance * distance - lower * lower) / (2 * upper * distance);
    const float within = std::clamp(cosine, -1.F, 1.F);
    return angle_of({within, portable::sine_of(within)});
}

}  // namespace

void run_world_ik(const ConstraintRun& run) {
    BoneTree& tree = run.tree;
    const float weight = run.values.mix;
    const Vec2 target = origin(tree.world(run.target));
    Affine& upper = tree.world(run.bones[0]);
    const Vec2 to_target = target - origin(upper);
    if (run.bones.size() == 1) {
        turn(upper, weight * wrap_angle(angle_of(to_target) - angle_of(x_axis(upper))));
        return;
    }

    Affine& lower = tree.world(run.bones[1]);
    const Vec2 to_elbow = origin(lower) - origin(upper);
    const float lower_length = tree.skeleton()[run.bones[1]].length * length(x_axis(lower));
    const bool mirrored = determinant(tree.parent_world(run.bones[0])) < 0;
    const float side = run.values.bend_positive == mirrored ? -1.F : 1.F;
    const float aim = angle_of(to_target) - side * shoulder_angle(length(to_elbow), lower_length, length(to_target));
    const float swing = wrap_angle(aim - angle_of(to_elbow));

    turn(upper, weight * swing);
    set_origin(lower, origin(upper) + rotated(to_elbow, direction(weight * swing)));
    turn(lower, weight * (swing + wrap_angle(angle_of(target - origin(lower)) - swing - angle_of(x_axis(lower)))));
}

}  // namespace kineo::detail::solving

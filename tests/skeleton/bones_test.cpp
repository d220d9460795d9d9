#include "solving.hpp"

namespace kineo::test::solving {
namespace {

constexpr ConstraintValues no_mixes{
    .mix_rotation = 0, .mix_x = 0, .mix_y = 0, .mix_scale_x = 0, .mix_scale_y = 0, .mix_shear_y = 0};

TEST(SolvingBones, AChildIsPlacedInItsParent) {
    Rig rig;
    const BoneId arm = rig.bone(Rig::root, {.x = 10, .y = 20, .rotation = degrees(90), .scale_x = 2, .scale_y = 3});
    const BoneId hand = rig.bone(arm, {.x = 5, .y = 1, .shear_y = degrees(-30)});
    const SkeletonPose pose = rig.solved();
    EXPECT_TRUE(near(pose[arm], {0, 2, -3, 0, 10, 20}));
    EXPECT_TRUE(near(pose[hand], {0, 2, -1.5F * std::sqrt(3.F), 1, 7, 30}));
}

TEST(SolvingBones, EachInheritModeTakesItsPartOfAMirroredParent) {
    // The parent's axes are (0, 2) and (3, 0). The child is turned by a quarter.
    const std::vector<std::pair<Inherit, Affine>> cases{
        {Inherit::normal, {3, 0, 0, -2, 0, 10}},
        {Inherit::only_translation, {0, 1, -1, 0, 0, 10}},
        {Inherit::no_rotation_or_reflection, {0, 2, -3, 0, 0, 10}},
        {Inherit::no_scale, {1, 0, 0, -1, 0, 10}},
        {Inherit::no_scale_or_reflection, {1, 0, 0, 1, 0, 10}},
        {Inherit::counter_rotated, {0, 2, 3, 0, 0, 10}},
        {Inherit::angle_and_reflection, {1, 0, 0, -1, 0, 10}},
        {Inherit::angle, {1, 0, 0, 1, 0, 10}},
    };
    for (const auto& [inherit, expected] : cases) {
        Rig rig;
        const BoneId parent = rig.bone(Rig::root, {.rotation = degrees(90), .scale_x = 2, .scale_y = -3});
        const BoneId child = rig.bone(parent, {.x = 5, .rotation = degrees(90)}, 0, inherit);
        EXPECT_TRUE(near(rig.solved()[child], expected)) << static_cast<int>(inherit);
    }
}

TEST(SolvingBones, ABoneCanIgnoreItsParentsPosition) {
    Rig rig;
    const BoneId child = rig.bone(rig.bone(Rig::root, {.x = 50, .rotation = degrees(90)}), {.x = 5});
    rig.bones.back().inherits_translation = false;
    EXPECT_TRUE(near(rig.solved()[child], {0, 1, -1, 0, 5, 0}));
}

TEST(SolvingBones, AnInactiveBoneIsZeroAndShowsNothing) {
    Rig rig;
    const BoneId cape = rig.bone(Rig::root, {.x = 5});
    rig.bones.back().needs_set = true;
    const SlotId slot = rig.show(cape, {.kind = AttachmentKind::point});
    const BoneId follower = rig.bone(Rig::root, {.x = 7});
    rig.transform({follower}, cape);
    const SkeletonPose pose = rig.solved();
    EXPECT_EQ(pose[cape], (Affine{0, 0, 0, 0, 0, 0}));
    EXPECT_EQ(pose.attachment(slot), AttachmentId::none);
    EXPECT_EQ(pose[follower].tx, 7);
}

TEST(SolvingBones, ARebuiltBoneKeepsOrForgetsEarlierConstraints) {
    for (const bool forgets : {false, true}) {
        Rig rig;
        rig.rules.rebuild_forgets = forgets;
        const BoneId body = rig.bone(Rig::root);
        const BoneId eye = rig.bone(rig.bone(body), {.x = 10});
        rig.ik({eye}, rig.bone(Rig::root, {.x = 10, .y = 10}));
        rig.transform({body}, rig.bone(Rig::root, {.x = 100}));
        EXPECT_TRUE(near(rig.solved()[eye], forgets ? Affine{1, 0, 0, 1, 110, 0} : Affine{0, 1, -1, 0, 110, 0}));
    }
}

TEST(SolvingBones, ABoneBetweenTwoOfAConstraintFollowsTheUpperAlone) {
    Rig rig;
    const BoneId upper = rig.bone(Rig::root);
    const BoneId between = rig.bone(upper, {.x = 10});
    const BoneId lower = rig.bone(between, {.x = 10});
    const BoneId tip = rig.bone(lower, {.x = 10});
    rig.transform({upper, lower}, rig.bone(Rig::root, {.y = 50}));
    const SkeletonPose pose = rig.solved();
    EXPECT_TRUE(near(origin_of(pose[between]), {10, 50}));
    EXPECT_TRUE(near(origin_of(pose[lower]), {0, 50}));
    EXPECT_TRUE(near(origin_of(pose[tip]), {10, 50}));
}

TEST(SolvingBones, AnExactRecoveryRebuildsTheSameMatrixInEveryMode) {
    for (int mode = 0; mode <= static_cast<int>(Inherit::angle); ++mode) {
        Rig rig;
        const BoneId parent = rig.bone(Rig::root, {3, 4, 0.7F, 2, -0.5F, 0.1F, 0.3F});
        const BoneId child = rig.bone(parent, {}, 0, static_cast<Inherit>(mode));
        const BoneId target = rig.bone(Rig::root, {9, -8, 2, 1.5F, -0.8F, 0, 0.4F});
        rig.transform({child}, target);
        rig.transform({parent}, target, no_mixes);
        const SkeletonPose pose = rig.solved();
        EXPECT_TRUE(near(pose[child], pose[target])) << mode;
    }
}

TEST(SolvingBones, AGameMovesAndAimsBonesInTheSkeletonsSpace) {
    Rig rig;
    const BoneId body = rig.bone(Rig::root, {.x = 30, .rotation = 1, .scale_x = 2, .scale_y = 2});
    const BoneId gun = rig.bone(body);
    const BoneId crosshair = rig.bone(body);
    SkeletonPose pose = rig.setup_pose();
    move_bone(pose, crosshair, {-7, 12});
    aim_bone(pose, gun, {40, -10});
    move_bone(pose, BoneId::none, {1, 1});
    solve(pose);
    EXPECT_TRUE(near(origin_of(pose[crosshair]), {-7, 12}));
    EXPECT_NEAR(heading_of(pose[gun]), degrees(-45), 1e-5);
}

TEST(SolvingBones, ScalesThatOverflowLeaveFiniteMatrices) {
    Rig rig;
    BoneId last = Rig::root;
    for (int i = 0; i < 12; ++i) last = rig.bone(last, {.x = 1, .rotation = 1, .scale_x = 1e6F, .scale_y = 1e6F});
    const SkeletonPose pose = rig.solved();
    EXPECT_EQ(pose[last], (Affine{0, 0, 0, 0, 0, 0}));
    EXPECT_EQ(pose[BoneId{1}].tx, 1);
}

TEST(SolvingBones, APoseWithoutASkeletonIsEmpty) {
    SkeletonPose pose = Rig{}.solved();
    set_to_setup(pose.local, Asset{});
    solve(pose);
    EXPECT_TRUE(pose.world.empty());
    EXPECT_TRUE(pose.vertices(SlotId{0}).empty());
}

}  // namespace
}  // namespace kineo::test::solving

#include "solving.hpp"

namespace kineo::test::solving {
namespace {

constexpr ConstraintValues half_mixes{
    .mix_rotation = 0.5F, .mix_x = 0.5F, .mix_y = 0.5F, .mix_scale_x = 0.5F, .mix_scale_y = 0.5F, .mix_shear_y = 0.5F};

Affine followed(BoneTransform bone, BoneTransform target, ConstraintValues values, TransformSettings settings,
                const std::vector<PropertyMapping>& mappings = {}) {
    Rig rig;
    settings.mappings = Rig::append(rig.mappings, mappings);
    const BoneId follower = rig.bone(Rig::root, bone);
    rig.transform({follower}, rig.bone(Rig::root, target), values, settings);
    return rig.solved()[follower];
}

TEST(SolvingTransforms, MovesPartWayToTheTarget) {
    EXPECT_TRUE(near(followed({.x = 10}, {30, 8, degrees(120), 3, 5}, half_mixes, {}),
                     Transform{{20, 4}, degrees(60), {2, 3}}.matrix()));
}

TEST(SolvingTransforms, OffsetsAreInTheTargetsSpace) {
    EXPECT_TRUE(near(followed({}, {.x = 30, .rotation = degrees(90)}, {}, {.offsets = {5, 0, degrees(10), 1, 0}}),
                     Transform{{30, 5}, degrees(100), {2, 1}}.matrix()));
}

TEST(SolvingTransforms, AddsTheTargetInTheWorldOrLocally) {
    for (const bool local : {false, true}) {
        EXPECT_TRUE(near(followed({10, 1, degrees(20), 2, 2}, {30, 8, degrees(80), 3, 5}, half_mixes,
                                  {.local_source = local, .local_target = local, .additive = true}),
                         Transform{{25, 5}, degrees(60), {4, 6}}.matrix()));
    }
}

TEST(SolvingTransforms, MapsOnePropertyToAnother) {
    const PropertyMapping dial{
        .from = BoneProperty::x, .to = BoneProperty::rotation, .from_offset = 10, .scale = 0.01F, .max = 1};
    for (const bool local : {false, true}) {
        const TransformSettings settings{.local_source = local, .local_target = local, .mapped = true, .clamp = true};
        EXPECT_TRUE(near(followed({}, {.x = 60}, {}, settings, {dial}), Affine::rotation(0.5F)));
        EXPECT_TRUE(near(followed({}, {.x = 600}, {}, settings, {dial}), Affine::rotation(1)));
    }
}

/// A line from (0, 0) to (90, 0), whose handles make the parameter slow at both ends.
const std::vector<Vec2> slow_ended_line{{-3, 0}, {0, 0}, {3, 0}, {87, 0}, {90, 0}, {93, 0}};
/// The sides of a square of 30, clockwise from (0, 0).
const std::vector<Vec2> square_path{{0, 10},  {0, 0},   {10, 0},  {20, 0},  {30, 0}, {30, 10},
                                    {30, 20}, {30, 30}, {20, 30}, {10, 30}, {0, 30}, {0, 20}};

TEST(SolvingPaths, ConstantSpeedGoesByDistanceAndNotByParameter) {
    for (const bool constant_speed : {false, true}) {
        Rig rig;
        const BoneId bone = rig.bone(Rig::root);
        rig.path({bone}, {.position = 0.25F}, {rig.show_path(Rig::root, slow_ended_line, {90}, false, constant_speed)});
        EXPECT_NEAR(rig.solved()[bone].tx, constant_speed ? 22.5 : 14.906, constant_speed ? 0.3 : 1e-3);
    }
}

TEST(SolvingPaths, AnOpenPathGoesOnStraight) {
    Rig rig;
    const BoneId first = rig.bone(Rig::root, {}, 10);
    const BoneId second = rig.bone(Rig::root, {}, 10);
    const SlotId slot = rig.show_path(rig.bone(Rig::root, {.rotation = degrees(90)}), slow_ended_line, {90});
    rig.path({first, second}, {.position = -20, .spacing = 140}, {slot, PathPosition::fixed});
    EXPECT_TRUE(near(rig.solved()[first], {0, 1, -1, 0, 0, -20}));
    EXPECT_TRUE(near(rig.solved()[second], {0, 1, -1, 0, 0, 130}));
}

TEST(SolvingPaths, AClosedPathRepeats) {
    Rig rig;
    const BoneId bone = rig.bone(Rig::root);
    rig.path({bone}, {.position = -0.125F}, {rig.show_path(Rig::root, square_path, {30, 60, 90, 120}, true)});
    EXPECT_TRUE(near(rig.solved()[bone], {0, -1, 1, 0, 0, 15}));
}

TEST(SolvingPaths, AChainEitherKeepsItsLengthsOrScales) {
    const auto second_bone = [](PathRotation mode) {
        Rig rig;
        const BoneId first = rig.bone(Rig::root, {}, 10);
        const BoneId second = rig.bone(first, {.x = 10}, 30);
        const SlotId slot = rig.show_path(Rig::root, square_path, {30, 60, 90, 120}, true);
        rig.path({first, second}, {.spacing = 0.5F}, {slot, PathPosition::fraction, PathSpacing::proportional, mode});
        return rig.solved()[second];
    };
    // The stations are at 0, 15 and 60: (0, 0), (15, 0) and (30, 30).
    EXPECT_TRUE(near(second_bone(PathRotation::chain), Transform{{10, 0}, std::atan2(30.F, 20.F)}.matrix()));
    EXPECT_TRUE(near(second_bone(PathRotation::chain_scale) * Vec2{}, {15, 0}));
    EXPECT_TRUE(near(second_bone(PathRotation::chain_scale) * Vec2{30, 0}, {30, 30}));
}

TEST(SolvingSliders, ABoneSetsTheTimeOfAClip) {
    for (const bool loop : {false, true}) {
        Rig rig;
        const BoneId jaw = rig.bone(Rig::root);
        const BoneId tooth = rig.bone(jaw, {.x = 1});
        const ClipId open = rig.clip(Channel::y, jaw, {}, {.value = 40});
        rig.slider(rig.bone(Rig::root, {.x = 125}), {.mix = 0.5F},
                   {.clip = open, .loop = loop, .property = BoneProperty::x, .scale = 0.01F});
        EXPECT_TRUE(near(origin_of(rig.solved()[tooth]), {1, loop ? 5.F : 20.F}));
    }
}

TEST(SolvingSliders, ChangeWhatIsShownAndNotTheLocalPose) {
    Rig rig;
    const SlotId slot = rig.show(Rig::root, {.kind = AttachmentKind::point});
    rig.slider(BoneId::none, {.mix = 0.5F, .time = 0.5F}, {rig.clip(Channel::alpha, slot, {.value = 1}, {.value = 0})});
    SkeletonPose pose = rig.solved();
    solve(pose);
    EXPECT_FLOAT_EQ(pose.shown().colors[0].light[3], 0.75F);
    EXPECT_EQ(pose.local.colors[0].light[3], 1);
}

}  // namespace
}  // namespace kineo::test::solving

#include "solving.hpp"

namespace kineo::test::solving {
namespace {

/// Bones of lengths 30 and 40, which make a right angle to reach a distance of 50.
struct TwoBones : Rig {
    BoneId upper;
    BoneId lower;
    BoneId hand;

    explicit TwoBones(Vec2 target, ConstraintValues values = {}, IkSettings settings = {}, BoneTransform shoulder = {})
        : upper{bone(root, shoulder, 30)}, lower{bone(upper, {.x = 30}, 40)}, hand{bone(lower, {.x = 40})} {
        ik({upper, lower}, bone(root, {.x = target.x, .y = target.y}), values, settings);
    }
    [[nodiscard]] Vec2 reached() const { return origin_of(solved()[hand]); }
};

TEST(SolvingIk, OneBoneTurnsByItsMix) {
    for (const bool in_world : {false, true}) {
        Rig rig;
        const BoneId bone = rig.bone(Rig::root, {}, 10);
        rig.ik({bone}, rig.bone(Rig::root, {.y = 40}), {.mix = 1 / 3.F}, {.in_world = in_world});
        EXPECT_NEAR(heading_of(rig.solved()[bone]), degrees(30), 1e-5);
    }
}

TEST(SolvingIk, OneBoneStretchesAndCompresses) {
    const auto solved = [](float distance, ConstraintValues values, StretchY stretch_y) {
        Rig rig;
        const BoneId bone = rig.bone(Rig::root, {}, 10);
        rig.ik({bone}, rig.bone(Rig::root, {.x = distance}), values, {stretch_y});
        return rig.solved()[bone];
    };
    EXPECT_TRUE(near(solved(40, {.compress = true}, StretchY::none), Affine{}));
    EXPECT_TRUE(near(solved(40, {.stretch = true}, StretchY::none), Affine::scaling({4, 1})));
    EXPECT_TRUE(near(solved(40, {.stretch = true}, StretchY::volume), Affine::scaling({4, 0.25F})));
    EXPECT_TRUE(near(solved(5, {.compress = true}, StretchY::uniform), Affine::scaling({0.5F, 0.5F})));
}

TEST(SolvingIk, TwoBonesBendToEitherSide) {
    for (const bool in_world : {false, true}) {
        for (const bool positive : {false, true}) {
            const TwoBones arm{{50, 0}, {.bend_positive = positive}, {.in_world = in_world}};
            EXPECT_TRUE(near(origin_of(arm.solved()[arm.lower]), {18, positive ? -24.F : 24.F}));
            EXPECT_TRUE(near(arm.reached(), {50, 0}));
        }
    }
}

TEST(SolvingIk, TwoBonesReachUnderMirroredAndUnevenScales) {
    for (const Vec2 scale : {Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}, Vec2{1.2F, 0.8F}, Vec2{-0.9F, 1.3F}}) {
        const TwoBones arm{{-20, 45}, {}, {}, {.scale_x = scale.x, .scale_y = scale.y}};
        EXPECT_TRUE(near(arm.reached(), {-20, 45})) << scale.x << ", " << scale.y;
    }
}

TEST(SolvingIk, TwoBonesComeAsCloseAsTheyCan) {
    for (const bool in_world : {false, true}) {
        EXPECT_TRUE(near(TwoBones({0, 200}, {}, {.in_world = in_world}).reached(), {0, 70}));
        EXPECT_TRUE(near(TwoBones({0, 2}, {}, {.in_world = in_world}).reached(), {0, 10}));
    }
    EXPECT_TRUE(near(TwoBones({0, 200}, {}, {}, {.scale_x = 2}).reached(), {0, 140}));
    EXPECT_TRUE(near(TwoBones({0, 200}, {.stretch = true}).reached(), {0, 200}));
}

TEST(SolvingIk, SoftnessEasesIntoTheFullReach) {
    EXPECT_TRUE(near(TwoBones({60, 0}, {.softness = 10}).reached(), {60, 0}));
    EXPECT_TRUE(near(TwoBones({70, 0}, {.softness = 10}).reached(), {67.5F, 0}));
    EXPECT_TRUE(near(TwoBones({80, 0}, {.softness = 10}).reached(), {70, 0}));
}

TEST(SolvingIk, ASimpleLimbBendsAsAnyOtherAndKeepsItsAngles) {
    for (int i = 0; i < 24; ++i) {
        const auto solved = [i](float mix) {
            const auto n = static_cast<float>(i);
            TwoBones arm{Affine::rotation(n) * Vec2{5 * n + 1, 0},
                         {.mix = mix, .softness = 6, .bend_positive = i % 2 == 0},
                         {},
                         {.rotation = 2, .scale_x = 1.25F, .scale_y = 1.25F}};
            arm.bones[static_cast<std::size_t>(arm.lower)].setup = {30, 7, -1, 0.8F, -2};
            arm.transform({arm.bone(Rig::root)}, arm.lower, {.mix_rotation = 0.5F},
                          {.local_source = true, .local_target = true, .additive = true});
            arm.slider(BoneId::none, {},
                       {.clip = arm.clip(Channel::rotation, arm.upper, {.value = 1}, {}), .additive = true});
            return arm.solved().world;
        };
        const std::vector<Affine> simple = solved(1);
        const std::vector<Affine> general = solved(0.9999999F);
        for (std::size_t bone = 0; bone < simple.size(); ++bone) {
            EXPECT_TRUE(near(simple[bone], general[bone])) << i;
        }
    }
}

TEST(SolvingIk, ARuleCanRequireTheNormalInheritMode) {
    TwoBones arm{{0, 50}};
    arm.bones[static_cast<std::size_t>(arm.upper)].inherit = Inherit::no_scale;
    EXPECT_TRUE(near(arm.reached(), {0, 50}));
    arm.rules.ik_needs_normal_inherit = true;
    EXPECT_TRUE(near(arm.reached(), {70, 0}));
}

}  // namespace
}  // namespace kineo::test::solving

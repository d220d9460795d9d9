#include "skeleton/solve/physics_saving.hpp"
#include "solving.hpp"

namespace kineo::test::solving {
namespace {

constexpr Flicks sixtieth = Flicks{std::chrono::seconds{1}} / 60;

/// One bone of length 100 with physics.
struct Sprung {
    static constexpr BoneId bone{1};
    SkeletonPose pose;
    PhysicsState physics;
    Flicks now{};

    Sprung(ConstraintValues values, PhysicsSettings settings) {
        Rig rig;
        rig.physics(rig.bone(Rig::root, {}, 100), values, settings);
        pose = rig.setup_pose();
        step_physics(pose, physics, now);
    }

    Affine step(int count = 1) {
        for (int i = 0; i < count; ++i) step_physics(pose, physics, now += sixtieth);
        return pose[bone];
    }
};

TEST(SolvingPhysics, ABoneLagsBehindItsParent) {
    Sprung sprung{{.inertia = 0.5F, .strength = 360}, {.x = 1}};
    sprung.pose.local.bones.set(Rig::root, {.x = 20});
    // It is left 10 behind, and one step of the spring takes back a tenth of that.
    EXPECT_NEAR(sprung.step().tx, 11, 1e-4);
}

TEST(SolvingPhysics, FeelsTheWholeSkeletonMoveUpToItsLimit) {
    Sprung sprung{{.strength = 0}, {.x = 1, .y = 1, .limit = 600}};
    sprung.physics.move({4, 1000});
    EXPECT_TRUE(near(origin_of(sprung.step()), {-4, -10}));
}

TEST(SolvingPhysics, SettlesWhereTheSpringBalancesTheForces) {
    for (const std::uint32_t rate : {30U, 60U, 144U}) {
        const ConstraintValues values{.strength = 50, .damping = 0.8F, .wind = 2, .gravity = 5};
        EXPECT_TRUE(near(origin_of(Sprung{values, {.x = 1, .y = 1, .steps_per_second = rate}}.step(400)), {4, 10}));
    }
    // A turn settles where strength × angle = gravity × cos(angle).
    Sprung turning{{.strength = 50, .damping = 0.8F, .gravity = 50}, {.rotation = 1}};
    EXPECT_NEAR(heading_of(turning.step(400)), 0.739085, 1e-4);
    Sprung stretching{{.strength = 50, .damping = 0.8F, .wind = 50}, {.scale_x = 1, .stretch_y = StretchY::volume}};
    EXPECT_TRUE(near(stretching.step(400), Affine::scaling({2, 0.5F})));
}

TEST(SolvingPhysics, CanBeShownBetweenItsSteps) {
    // Each half second is one step. The first moves it by 400 × 0.5².
    Sprung sprung{{.strength = 0, .wind = 4}, {.x = 1, .steps_per_second = 2, .interpolates = true}};
    EXPECT_NEAR(sprung.step(30).tx, 0, 1e-4);
    EXPECT_NEAR(sprung.step(15).tx, 50, 1e-4);
}

TEST(SolvingPhysics, SolvingGivesThePoseOfAStepWithoutTakingIt) {
    Sprung sprung{{.gravity = 30}, {.y = 1, .rotation = 1}};
    const Affine at_step = sprung.step(5);
    solve(sprung.pose, sprung.physics, sprung.now);
    EXPECT_EQ(sprung.pose[Sprung::bone], at_step);
    solve(sprung.pose, sprung.physics, sprung.now + sixtieth);
    const Affine ahead = sprung.pose[Sprung::bone];
    EXPECT_NE(ahead, at_step);
    EXPECT_EQ(sprung.step(), ahead);
}

TEST(SolvingPhysics, AResetPutsItAtRest) {
    Sprung sprung{{.gravity = 30}, {.y = 1}};
    const Affine after_three = sprung.step(3);
    sprung.physics.reset(ConstraintId{0});
    EXPECT_EQ(sprung.step().ty, 0);
    EXPECT_EQ(sprung.step(3), after_three);
}

TEST(SolvingPhysics, ASpringThatIsTooStiffStaysFinite) {
    Sprung sprung{{.strength = 1e6F, .mass = 1e-6F, .gravity = 30}, {.y = 1}};
    for (int i = 0; i < 50; ++i) ASSERT_TRUE(std::isfinite(sprung.step().ty));
    EXPECT_TRUE(std::isfinite(sprung.physics.bodies[0].y.velocity));
}

TEST(SolvingPhysics, SavesAndRestores) {
    Sprung sprung{{.wind = 3, .gravity = 30}, {1, 1, 1, 1, 1}};
    sprung.step(7);
    detail::ByteWriter out;
    detail::put_physics(out, sprung.physics);
    detail::ByteReader whole{out.bytes, "state"};
    EXPECT_EQ(detail::get_physics(whole), sprung.physics);
    EXPECT_TRUE(whole.finish());
    detail::ByteReader cut{std::span{out.bytes}.first(out.bytes.size() - 1), "state"};
    EXPECT_EQ(detail::get_physics(cut), PhysicsState{});
    EXPECT_FALSE(cut.finish());
}

}  // namespace
}  // namespace kineo::test::solving

// The manual's snippets about skeletons.
#include <chrono>
#include <vector>

#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

Asset built_robot() {
#include "snippets/skeletons-9.inc"
    show(robot.diagnostics());
    return robot ? *robot : Asset{};
}

// The first snippet declares the names that the others use.
struct SkeletonManual : testing::Test {
    Asset robot = built_robot();
    double dt = 0.1;
};

struct SkeletonRecipes : SkeletonManual {
    SkeletonRecipes() { character.play("Walk"); }

    const SkeletonPose& after(double seconds) {
        character.advance(seconds);
        character.pose(pose);
        return pose;
    }

    SkeletonPlayer character{robot};
    SkeletonPose pose;
};

TEST_F(SkeletonManual, Playing) {
#include "snippets/skeletons-1.inc"
    EXPECT_FLOAT_EQ(pose.world[0].tx, 6);
}

TEST_F(SkeletonRecipes, Fading) {
#include "snippets/skeletons-2.inc"
    EXPECT_FLOAT_EQ(after(0.1).world[0].tx, 3);
}

TEST_F(SkeletonRecipes, TwoClipsAtOnce) {
#include "snippets/skeletons-3.inc"
    EXPECT_FLOAT_EQ(after(0.25).local.bones.get(BoneId{1}).rotation, -1.5F);
    EXPECT_FLOAT_EQ(pose.world[0].tx, 15);
    after(0.25);
    EXPECT_EQ(character.clip(1), ClipId::none);
}

TEST_F(SkeletonRecipes, Aiming) {
    const Vec2 mouse{0, -200};
#include "snippets/skeletons-4.inc"
    EXPECT_NEAR(fingertip.x, 0, 1e-3);
    EXPECT_NEAR(fingertip.y, -70, 1e-3);
}

TEST_F(SkeletonRecipes, Costumes) {
#include "snippets/skeletons-5.inc"
    EXPECT_EQ(robot.skeleton()->name(after(0).attachment(SlotId{0})), "rusty");
}

TEST_F(SkeletonRecipes, RootMotion) {
    Vec2 position{100, 0};
#include "snippets/skeletons-6.inc"
    EXPECT_FLOAT_EQ(position.x, 106);
    EXPECT_EQ(after(0).world[0].tx, 0);
}

TEST_F(SkeletonRecipes, Saving) {
    after(0.5);
#include "snippets/skeletons-7.inc"
    EXPECT_EQ(character.time(), from_seconds(0.5));
}

TEST_F(SkeletonRecipes, OwnClocks) {
#include "snippets/skeletons-8.inc"
    EXPECT_FLOAT_EQ(pose.world[0].tx, 7.5F);
}

}  // namespace
}  // namespace kineo::test

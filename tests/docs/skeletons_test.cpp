// The manual's snippets about skeletons.
#include <chrono>
#include <cmath>
#include <optional>
#include <vector>

#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

// The first snippet declares the names that the others use.
struct SkeletonRecipes : Manual {
    SkeletonRecipes() {
        dt = 0.25;
        character.play("Walk");
    }

    const SkeletonPose& after(double seconds) {
        character.advance(seconds);
        character.pose(pose);
        return pose;
    }

    [[nodiscard]] BoneId bone(std::string_view name) const { return fox->skeleton()->find_bone(name); }
    [[nodiscard]] float foot_x() const { return pose[bone("near-foot")].tx; }
    [[nodiscard]] AttachmentId shown(std::string_view slot) const {
        return pose.attachment(fox->skeleton()->find_slot(slot));
    }

    Result<Asset> fox = loaded("samples/fox-skeleton/fox.json");
    SkeletonPlayer character{*fox};
    SkeletonPose pose;
};

// In Idle the near foot is at x = -18. In Walk it starts at 14, and moves back by 160 pixels a second until 0.3.

TEST_F(Manual, LoadingAndDrawingASkeleton) {
    dt = 0.1;
#include "snippets/skeletons-1.inc"
    EXPECT_NEAR(pose[fox->skeleton()->find_bone("near-foot")].tx, -2, 0.01);
    const Image picture = picture_of(list, {320, 280});
    EXPECT_EQ(picture.at(160, 120).a, 255);
    EXPECT_EQ(picture.at(300, 20).a, 0);
}

TEST_F(SkeletonRecipes, Fading) {
#include "snippets/skeletons-2.inc"
    after(0.1);
    EXPECT_NEAR(foot_x(), -10, 0.01);
}

TEST_F(SkeletonRecipes, TwoClipsAtOnce) {
#include "snippets/skeletons-3.inc"
    EXPECT_FLOAT_EQ(after(0.3).local.bones.get(bone("tip")).scale_x, 2);
    EXPECT_NEAR(foot_x(), -34, 0.01);
    after(0.3);
    EXPECT_EQ(character.clip(1), ClipId::none);
}

TEST_F(SkeletonRecipes, Aiming) {
    const Vec2 position{100, 300};
    const Vec2 mouse{400, 50};
#include "snippets/skeletons-4.inc"
    const Transform at = wand.value_or(Transform{});
    const Vec2 to_mouse = mouse - position - at.position;
    EXPECT_NEAR(at.rotation, std::atan2(to_mouse.y, to_mouse.x), 0.01);
}

TEST_F(SkeletonRecipes, Costumes) {
    after(0);
    const AttachmentId summer_scarf = shown("scarf");
#include "snippets/skeletons-5.inc"
    after(0);
    EXPECT_EQ(fox->skeleton()->name(shown("weapon")), "sword");
    EXPECT_THAT(shown("scarf"), testing::AllOf(testing::Ne(summer_scarf), testing::Ne(AttachmentId::none)));
}

TEST_F(SkeletonRecipes, RootMotion) {
    dt = 0.5;
    Vec2 position{100, 0};
#include "snippets/skeletons-6.inc"
    EXPECT_FLOAT_EQ(position.x, 220);
    EXPECT_EQ(after(0)[bone("root")].tx, 0);
}

TEST_F(SkeletonRecipes, Baking) {
#include "snippets/skeletons-7.inc"
    show(frames.diagnostics());
    ASSERT_TRUE(frames);
    EXPECT_EQ(frames->skeleton(), nullptr);
    world.draw(list);
    EXPECT_EQ(list.quad_count(), 1U);
    EXPECT_EQ(picture_of(list).at(160, 135).a, 255);
}

TEST_F(SkeletonRecipes, Saving) {
    after(0.5);
#include "snippets/skeletons-8.inc"
    EXPECT_EQ(character.time(), from_seconds(0.5));
}

TEST_F(SkeletonRecipes, OwnClocks) {
#include "snippets/skeletons-9.inc"
    EXPECT_NEAR(foot_x(), std::lerp(-18.F, walking.bones.get(bone("near-foot")).x, 0.25F), 0.01);
    EXPECT_GT(foot_x(), -17);
}

TEST(SkeletonManual, BuildingOne) {
#include "snippets/skeletons-10.inc"
    show(robot.diagnostics());
    ASSERT_TRUE(robot);
    SkeletonPlayer character{*robot};
    SkeletonPose pose;
    character.advance(0.25);
    character.pose(pose);
    EXPECT_FLOAT_EQ(pose.local.bones.get(arm).rotation, -1.5F);
    EXPECT_EQ(pose.attachment(SlotId{0}), hammer);
}

}  // namespace
}  // namespace kineo::test

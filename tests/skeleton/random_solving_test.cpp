#include "solving.hpp"
#include "support/allocations.hpp"
#include "support/random_skeleton.hpp"

namespace kineo::test::solving {
namespace {

void step_through_clip(SkeletonPose& pose, const Asset& asset, PhysicsState& physics) {
    physics.reset();
    for (Flicks now{}; now < std::chrono::seconds{1}; now += std::chrono::milliseconds{200}) {
        set_to_setup(pose.local, asset);
        apply_clip(pose.local, {ClipId{0}, now});
        step_physics(pose, physics, now);
    }
}

TEST(SolvingAnySkeleton, DegenerateInputGivesNoNaN) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        SkeletonPose pose;
        PhysicsState physics;
        step_through_clip(pose, RandomSkeleton{seed, true}.build(), physics);
        // These would show a NaN that the last pass over the matrices has replaced.
        for (const float value : pose.memory.working.bones.all()) ASSERT_TRUE(std::isfinite(value)) << seed;
        for (const Affine& m : pose.world) ASSERT_TRUE(std::isfinite(m.a + m.b + m.c + m.d + m.tx + m.ty)) << seed;
        for (const Vec2 vertex : pose.vertices(SlotId{1})) ASSERT_TRUE(std::isfinite(vertex.x + vertex.y)) << seed;
    }
}

TEST(SolvingAnySkeleton, ABufferKeepsNothingOfTheLastCharacter) {
    SkeletonPose shared;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        const Asset asset = RandomSkeleton{seed}.build();
        SkeletonPose fresh;
        PhysicsState physics;
        step_through_clip(fresh, asset, physics);
        step_through_clip(shared, asset, physics);
        EXPECT_EQ(shared.world, fresh.world) << seed;
    }
}

TEST(SolvingAnySkeleton, AllocatesNothingOnceItsBuffersHaveGrown) {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        const Asset asset = RandomSkeleton{seed}.build();
        SkeletonPose pose;
        PhysicsState physics;
        std::array<Vec2, 21> vertices;
        step_through_clip(pose, asset, physics);
        const std::size_t before = allocations();
        step_through_clip(pose, asset, physics);
        EXPECT_EQ(pose.write_vertices(SlotId{1}, vertices), vertices.size());
        EXPECT_EQ(allocations(), before) << seed;
    }
}

}  // namespace
}  // namespace kineo::test::solving

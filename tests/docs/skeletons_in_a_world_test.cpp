// The manual's snippets about skeletons in a world.
#include "docs/fixture.hpp"
#include "world/knight.hpp"

namespace kineo::test {
namespace {

struct WorldSkeletonManual : testing::Test {
    Asset knight = test::knight();
    World world;
    double dt = 0.5;
};

struct WorldSkeletonRecipes : WorldSkeletonManual {
    SpriteId id = world.add(knight, {.position = {100, 80}});
};

TEST_F(WorldSkeletonManual, Playing) {
    DrawList list;
#include "snippets/skeletons-in-a-world-1.inc"
    EXPECT_EQ(world.skeleton(id)->clip_name(), "Walk");
    EXPECT_TRUE(world.skeleton(id)->fading());
    EXPECT_FALSE(list.mesh_vertices().empty());
}

TEST_F(WorldSkeletonRecipes, Tracks) {
#include "snippets/skeletons-in-a-world-2.inc"
    EXPECT_TRUE(world.skeleton(id)->finished(1));
    EXPECT_EQ(world.position(id), (Vec2{150, 80}));
}

TEST_F(WorldSkeletonRecipes, Aiming) {
    const Vec2 mouse{200, 0};
#include "snippets/skeletons-in-a-world-3.inc"
    EXPECT_NEAR(world.placed(id).point("arm").value_or(Affine{}).b, -1, 1e-5);
}

TEST_F(WorldSkeletonRecipes, Hanging) {
    const Asset sword = still_of({"sword.png", {4, 4}}, {0, 0, 4, 4});
#include "snippets/skeletons-in-a-world-4.inc"
    EXPECT_EQ(world.placed(held).bounds(), (Rect{200, 80, 4, 4}));
    EXPECT_EQ(grip.value_or(Affine{}) * Vec2{}, (Vec2{100, 85}));
}

TEST_F(WorldSkeletonRecipes, Hitting) {
    const SpriteId other = world.add(knight, {.position = {105, 80}});
    const Vec2 mouse{102, 90};
#include "snippets/skeletons-in-a-world-5.inc"
    EXPECT_EQ(world.frozen_for(other), 100ms);
    EXPECT_EQ(clicked, id);
}

TEST_F(WorldSkeletonRecipes, Graphs) {
    const Graph graph = *GraphBuilder{.states = {{"Rest"}}}.build();
    SkeletonPlayer character{knight};
#include "snippets/skeletons-in-a-world-6.inc"
    world.advance(dt);
    EXPECT_EQ(character.clip_name(), "Rest");
    EXPECT_EQ(world.skeleton(id)->state(), character.state());
}

TEST_F(WorldSkeletonRecipes, Physics) {
#include "snippets/skeletons-in-a-world-7.inc"
    SkeletonPlayer lone{knight};
    world.advance(dt);
    lone.advance(dt);
    world.set_position(id, {100, 85});
    lone.move_physics({0, -5});
    world.advance(dt);
    lone.advance(dt);
    EXPECT_EQ(bones_of(world, id), world_of(lone));
}

}  // namespace
}  // namespace kineo::test

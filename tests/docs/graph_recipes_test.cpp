#include "docs/fixture.hpp"
#include "support/assets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

TEST_F(Manual, FacingLeftAndRight) {
    const SpriteId fox = world.add(hero);
    world.set_animator(fox, Animator{*load_graph("samples/hero-graph.json")});
    const Rect facing_right = world.placed(fox).bounds();
    const Vec2 velocity{-3, 1};
#include "snippets/graphs-5.inc"
    world.advance(dt);
    EXPECT_EQ(world.placed(fox).bounds().x, -facing_right.right());
    EXPECT_TRUE(world.pose(fox).mirrored());
}

TEST_F(Manual, EightDirections) {
#include "snippets/graphs-6.inc"
    const Result<Graph> graph = builder.build();
    show(graph.diagnostics());
    EXPECT_THAT(graph->clips("Walk"), testing::ElementsAre("walk_e", "walk_n", "walk_ne", "walk_s", "walk_se"));
    EXPECT_THAT(graph->clips("Attack"), testing::Contains("attack_left_handed"));

    player = Player{asset_of({{.name = "walk_e"}, {.name = "walk_ne"}})};
    Animator animator{*graph};
    animator.face("dir", {-1, -1});
    animator.update(player);
    EXPECT_EQ(player.clip_name(), "walk_ne");
    EXPECT_TRUE(player.pose().mirrored());
}

TEST_F(Manual, SmoothTransitions) {
#include "snippets/graphs-7.inc"
    Animator animator{*builder.build()};
    const auto tick = [&](Duration step) {
        animator.update(player);
        player.advance(step);
        return animator.state();
    };
    EXPECT_EQ(tick(0.1), "Idle");
    animator.set("speed", 1);
    EXPECT_EQ(tick(0s), "Walk");
    EXPECT_GT(player.time(), 0s);
    EXPECT_EQ(animator.fade(), 200ms);
    animator.fire("attack");
    EXPECT_EQ(tick(0.1), "Attack");
    animator.fire("attack");
    EXPECT_EQ(tick(1s), "Attack");
    EXPECT_EQ(tick(0s), "Walk");
    EXPECT_EQ(*animator.get("attack"), ParameterValue{false});
}

TEST_F(Manual, HitStop) {
    const SpriteId fox = world.add(hero);
    const SpriteId enemy = world.add(hero);
#include "snippets/playing-4.inc"
    world.advance(0.1);
    EXPECT_EQ(world.player(fox)->time(), 20ms);
    EXPECT_EQ(world.player(enemy)->time(), 25ms);
}

TEST_F(Manual, AClipBeforeItsFile) {
#include "snippets/playing-5.inc"
    EXPECT_EQ(world.player(fox)->clip_name(), "Walk");
}

}  // namespace
}  // namespace kineo::test

// The manual's snippets about playback, tweens, graphs and saving.
#include <string>
#include <vector>

#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

Tween hop_tween() {
#include "snippets/tweens-7.inc"
    show(hop.diagnostics());
    return *hop;
}

TEST_F(Manual, QueuingAClip) {
#include "snippets/playing-1.inc"
    player.advance(0.75);
    EXPECT_EQ(player.clip_name(), "Attack");
    player.advance(0.01);
    EXPECT_EQ(player.clip_name(), "Idle");
}

TEST_F(Manual, AFinishedClipNeedsARestart) {
    player.play("Attack");
    player.advance(1.0);
    player.play("Attack");
    EXPECT_TRUE(player.finished());
    player.play("Attack", {.restart = true});
    EXPECT_FALSE(player.finished());
}

TEST_F(Manual, Footsteps) {
    dt = 0.7;
    std::vector<std::string> feet;
    const auto play_footstep = [&](std::string_view foot) { feet.emplace_back(foot); };
#include "snippets/playing-2.inc"
    EXPECT_THAT(feet, testing::UnorderedElementsAre("left", "right"));
}

TEST_F(Manual, FollowingAMusicClock) {
    const double song_seconds = 14.4 + 0.3;  // Ten passes of Idle, and two and a half frames.
#include "snippets/playing-3.inc"
    EXPECT_EQ(player.frame(), 2);
    EXPECT_EQ(pose.frame(), 2);
}

TEST_F(Manual, ATweenIsAnOffsetFromThePosition) {
    const Result<Tween> hop = hop_tween();
    const SpriteId fox = world.add(hero, {.position = {100, 80}});
#include "snippets/tweens-8.inc"
    world.advance(1.2);
    EXPECT_EQ(world.placed(fox).matrix().ty, 40);
    world.set_position(fox, {100, 300});
    world.set_flips(fox, true, true);
    EXPECT_EQ(world.placed(fox).matrix().ty, 260);
    EXPECT_EQ(world.placed(fox, YAxis::up).matrix().ty, 260);
    EXPECT_TRUE(world.tweener(fox)->running(hopping));
    world.advance(0.3);
    EXPECT_EQ(world.placed(fox).matrix().ty, 300);
    EXPECT_FALSE(world.tweener(fox)->running(hopping));
}

TEST_F(Manual, TweeningAPlayer) {
    const Result<Tween> hop = hop_tween();
    dt = 0.2;
    Events events;
#include "snippets/tweens-9.inc"
    EXPECT_EQ(list.bounds().y, player.pose().bounds().y + 80 - 40);

    tweener.start(*hop);
    EXPECT_EQ(tweener.properties().position.y, -40);
    tweener.advance(0.5);
    EXPECT_EQ(tweener.properties().position.y, 0);
}

TEST_F(Manual, OnlyARelativeTweenAddsUp) {
    for (const bool relative : {false, true}) {
        const Tween move = *TweenBuilder{.keyframes = {{1.0, {{Property::x, 100}}}}, .relative = relative}.build();
        Tweener tweener;
        for (int i = 0; i < 2; ++i) {
            tweener.start(move);
            tweener.advance(2.0);
        }
        EXPECT_EQ(tweener.properties().position.x, relative ? 200 : 100);
    }
}

TEST_F(Manual, FadingOutAndRemoving) {
    const SpriteId enemy = world.add(slime);
    const SpriteId other = world.add(slime);
#include "snippets/tweens-10.inc"
    EXPECT_EQ(world.start_tween(other, *fade_out, {.speed = 3}), fading);
    dt = 0.15;
    const auto tick = [&] {
#include "snippets/tweens-11.inc"
    };
    tick();
    ASSERT_TRUE(world.contains(enemy));
    EXPECT_NEAR(world.properties(enemy)->alpha, 0.5, 1e-5);
    tick();
    EXPECT_FALSE(world.contains(enemy));
    EXPECT_TRUE(world.contains(other));
}

TEST_F(Manual, LoadingATween) {
#include "snippets/tweens-12.inc"
    ASSERT_TRUE(leap);
    EXPECT_EQ(leap->sample({}, leap->duration()).position, (Vec2{-400, 0}));
}

TEST_F(Manual, ATrack) {
#include "snippets/tweens-13.inc"
    EXPECT_DOUBLE_EQ(halfway, 2);
}

TEST_F(Manual, AGraphFromAFile) {
    Animator loaded_animator;
    const auto set_up = [&] {
#include "snippets/graphs-1.inc"
        loaded_animator = animator;
        return 0;
    };
    ASSERT_EQ(set_up(), 0);

    Animator& animator = loaded_animator;
    const auto tick = [&](float speed, bool attack_pressed) {
#include "snippets/graphs-2.inc"
        return player.clip_name();
    };
    EXPECT_EQ(tick(0, false), "Idle");
    EXPECT_EQ(tick(3, false), "Walk");
    EXPECT_EQ(tick(3, true), "Attack");
    dt = 0.4;
    tick(0, false);
    tick(0, true);
    EXPECT_TRUE(player.finished());
    EXPECT_EQ(tick(0, false), "Attack");  // The press late in the first attack.
    tick(0, false);
    EXPECT_EQ(tick(0, false), "Idle");
}

TEST_F(Manual, AGraphInAWorld) {
    const Animator animator{*load_graph("samples/hero-graph.json")};
    dt = 0.1;
    const auto clip_after = [&](float speed, bool attack_pressed) {
        const SpriteId fox = world.add(hero);
#include "snippets/graphs-3.inc"
        return std::string{world.player(fox)->clip_name()};
    };
    EXPECT_EQ(clip_after(0, false), "Idle");
    EXPECT_EQ(clip_after(1, false), "Walk");
    EXPECT_EQ(clip_after(1, true), "Attack");
}

TEST_F(Manual, AGraphInCode) {
#include "snippets/graphs-4.inc"
    show(graph.diagnostics());
    Animator animator{*graph};
    animator.fire("attack");
    animator.update(player);
    EXPECT_EQ(animator.state(), "Jab");
    EXPECT_EQ(player.clip_name(), "Attack");
    EXPECT_FALSE(animator.request("Idle"));

    player.advance(0.38);  // Attack, at twice its speed.
    animator.update(player);
    EXPECT_EQ(animator.state(), "Idle");
    animator.set("speed", 1);
    animator.update(player);
    EXPECT_EQ(animator.state(), "Walk");
    EXPECT_TRUE(animator.request("Idle"));
}

TEST_F(Manual, RollingBack) {
    const SpriteId fox = world.add(hero);
    world.advance(0.3);
#include "snippets/saving-4.inc"
    EXPECT_EQ(world.player(fox)->frame(), 2);
    EXPECT_EQ(world.clock(), from_seconds(0.3));
}

TEST_F(Manual, SavingAGame) {
    const Graph graph = *load_graph("samples/hero-graph.json");
    const Tween hop = hop_tween();
    Animator animator{graph};
    animator.set("speed", 1);
    animator.update(player);
    player.advance(0.2);
    Tweener tweener;
    tweener.start(hop);
    tweener.advance(0.2);
#include "snippets/saving-5.inc"
    {
#include "snippets/saving-6.inc"
        ASSERT_TRUE(restored);
        EXPECT_EQ(player.clip_name(), "Walk");
        EXPECT_EQ(player.frame(), 2);
        EXPECT_EQ(animator.state(), "Walk");
        EXPECT_EQ(tweener.properties().position.y, -40);
        tweener.advance(0.3);
        EXPECT_EQ(tweener.properties().position.y, 0);
    }
}

}  // namespace
}  // namespace kineo::test

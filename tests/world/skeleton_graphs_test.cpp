#include <gtest/gtest.h>

#include <random>

#include "world/knight.hpp"

namespace kineo::test {
namespace {

/// Walks until "wave" is fired; waves at double speed; lands, which leads to Rest; and walks again.
Animator knight_brain() {
    GraphBuilder builder;
    builder.parameters = {
        {.name = "wave", .type = ParameterType::trigger, .expires = Duration{150ms}},
        {.name = "side", .type = ParameterType::text, .values = {"right", "left"}, .mirrors = {{"left", "right"}}}};
    builder.states = {{.name = "Walk"}, {.name = "Wave", .speed = 2}, {.name = "Land"}};
    builder.transitions = {{.from = "Walk", .to = "Wave", .conditions = {{"wave"}}, .fade = 100ms},
                           {.from = "Wave", .to = "Land", .when = When::clip_ended, .fade = 50ms},
                           {.from = "Land", .to = "Walk", .when = When::clip_ended}};
    const Result<Graph> graph = builder.build();
    EXPECT_EQ(to_string(graph.diagnostics()), "");
    return Animator{graph ? *graph : Graph{}};
}

TEST(SkeletonGraphs, ATransitionFadesAndAStateHasItsOwnSpeed) {
    SkeletonPlayer player{stiff_knight()};
    Animator animator = knight_brain();
    animator.update(player);
    player.advance(100ms);
    animator.fire("wave");
    EXPECT_TRUE(animator.update(player));
    player.advance(50ms);
    EXPECT_EQ(player.time(), 100ms);
    EXPECT_FLOAT_EQ(world_of(player)[0].tx, 7.5F);  // Half of Walk's, which goes on at its own speed.

    animator.fire("wave");
    EXPECT_FALSE(animator.update(player));
    player.advance(150ms);
    EXPECT_TRUE(animator.update(player));
    EXPECT_EQ(player.clip_name(), "Land");
    EXPECT_EQ(*animator.get("wave"), ParameterValue{false});

    animator.set("side", "left");
    animator.update(player);
    EXPECT_TRUE(player.mirrored());
}

TEST(SkeletonGraphs, AWorldsAnimatorWakesWheneverALoneOneWouldAct) {
    const Asset asset = stiff_knight();
    SkeletonPlayer lone{asset};
    Animator animator = knight_brain();
    World world;
    const SpriteId id = world.add(asset);
    world.set_animator(id, animator);
    std::mt19937 random{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): the same run each time.
    int entered = 0;
    for (int tick = 0; tick < 3000; ++tick) {
        if (random() % 20 == 0) animator.fire("wave"), world.fire(id, "wave");
        if (random() % 100 == 0) {
            const auto change = [speed = 1 + static_cast<double>(random() % 3)](SkeletonPlayer& player) {
                player.set_track_speed(0, speed);
            };
            change(lone);
            world.edit_skeleton(id, change);
        }
        const Flicks dt = std::chrono::milliseconds{random() % 40};
        entered += animator.update(lone) ? 1 : 0;
        lone.advance(dt);
        world.advance(dt);
        ASSERT_EQ(world.skeleton(id)->state(), lone.state()) << tick;
        ASSERT_EQ(*world.animator(id), animator) << tick;
    }
    EXPECT_GT(entered, 100);
}

}  // namespace
}  // namespace kineo::test

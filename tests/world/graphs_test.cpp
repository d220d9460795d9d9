#include "kineo/world/graphs.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/assets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

Asset fighter() {
    return asset_of({{"idle", true, 1, {}, {timed(70ms), timed(90ms)}},
                     {"walk", true, 1, {}, {timed(50ms, "s"), timed(50ms)}},
                     {"hit", false, 1, {}, {timed(40ms), timed(60ms)}},
                     {"taunt", true, 1, {}, {timed(30ms), timed(80ms)}}});
}

GraphBuilder fighter_states() {
    return {.parameters = {{"speed"}, {"hit", ParameterType::trigger}},
            .states = {{"idle"}, {"walk"}, {"hit"}, {"taunt"}},
            .transitions = {{"idle", "walk", When::any_update, {{"speed", Comparison::greater, 0.5}}},
                            {"walk", "idle", When::any_update, {{"speed", Comparison::less, 0.5}}},
                            {any_state, "hit", When::any_update, {{"hit"}}, 1},
                            {"hit", "idle", When::clip_ended},
                            {"idle", "taunt", When::requested},
                            {"taunt", "idle", When::clip_ended}}};
}

TEST(WorldGraphs, AStepIsAnUpdateAndThenAnAdvance) {
    struct Twin {
        SpriteId id;
        Player player;
        Animator animator;
    };
    const Asset asset = fighter();
    const Graph graph = *fighter_states().build();
    World world;
    const auto spawn = [&] {
        Twin twin{world.add(asset), Player{asset}, Animator{graph}};
        twin.player.set_clock(world.clock());
        world.set_animator(twin.id, twin.animator);
        return twin;
    };
    std::vector<Twin> twins;
    while (twins.size() < 12) twins.push_back(spawn());
    std::mt19937 random{11};
    int transitions = 0;
    for (int tick = 0; tick < 2000; ++tick) {
        Twin& chosen = twins[random() % twins.size()];
        const double speed = static_cast<double>(random() % 3) / 2;
        switch (random() % 12) {
            case 0:
                ASSERT_EQ(world.set_parameter(chosen.id, "speed", speed), chosen.animator.set("speed", speed));
                break;
            case 1: ASSERT_EQ(world.fire(chosen.id, "hit"), chosen.animator.fire("hit")); break;
            case 2: ASSERT_EQ(world.request(chosen.id, "taunt"), chosen.animator.request("taunt")); break;
            case 3:
                world.set_speed(chosen.id, 0.5 + speed);
                chosen.player.set_speed(0.5 + speed);
                break;
            case 4:
                world.remove(chosen.id);
                chosen = spawn();
                break;
            case 5: world = World{world}; break;
            default: break;
        }
        const auto dt = std::chrono::milliseconds{random() % 30};
        world.advance(dt);
        for (Twin& twin : twins) {
            transitions += twin.animator.update(twin.player) ? 1 : 0;
            twin.player.advance(dt);
            ASSERT_EQ(*world.animator(twin.id), twin.animator);
            ASSERT_EQ(world.player(twin.id)->state(), twin.player.state());
        }
    }
    EXPECT_GT(transitions, 300);
}

TEST(WorldGraphs, RefusesWhatTheAnimatorWould) {
    World world;
    const SpriteId id = world.add(fighter());
    EXPECT_FALSE(world.fire(id, "hit") || world.set_parameter(id, "speed", 1) || world.animator(id));
    world.set_animator(id, Animator{*fighter_states().build()});
    EXPECT_FALSE(world.set_parameter(id, "sped", 1) || world.set_parameter(id, "speed", "fast") ||
                 world.request(id, "hit"));
    EXPECT_TRUE(world.set_parameter(id, "speed", 1));
    EXPECT_TRUE(world.set_parameter(id, "speed", 1.F));
    world.advance(1ms);
    EXPECT_EQ(world.player(id)->clip_name(), "walk");
    world.set_animator(id, {});
    EXPECT_EQ(world.animator(id), nullptr);
}

TEST(WorldGraphs, ARebindWakesTheAnimators) {
    const Graph before = *fighter_states().build();
    World world;
    const SpriteId id = world.add(fighter());
    world.set_animator(id, Animator{before});
    world.advance(1s);
    GraphBuilder edited = fighter_states();
    edited.transitions.push_back({"idle", "taunt"});
    EXPECT_EQ(world.rebind(before, *edited.build()), 0);
    world.advance(1ms);
    EXPECT_EQ(world.animator(id)->state(), "taunt");
}

}  // namespace
}  // namespace kineo::test

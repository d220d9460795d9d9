#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <limits>

#include "kineo/world/graphs.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"
#include "support/hex.hpp"

namespace kineo {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Type = ParameterType;

/// Every clip is two frames of 100 ms.
Asset clips() {
    const std::vector frames{test::timed(100ms), test::timed(100ms)};
    return test::asset_of({{.name = "idle", .frames = frames},
                           {.name = "walk", .frames = frames},
                           {.name = "hit", .loop = false, .frames = frames},
                           {.name = "hop", .loop = false, .next = "idle", .frames = frames},
                           {.name = "ring", .loop = false, .next = "ring", .frames = frames},
                           {.name = "still", .frames = {test::timed(0ms)}}});
}

Graph built(const GraphBuilder& builder) {
    const Result<Graph> graph = builder.build();
    EXPECT_TRUE(graph) << to_string(graph.diagnostics());
    return graph ? *graph : Graph{};
}

GraphBuilder fighter() {
    return {
        .parameters = {{"speed"}, {"mood", Type::text}, {"lives", Type::integer, 3}, {"strike", Type::trigger}},
        .states = {{"idle"}, {"walk"}, {"hit"}},
        .transitions = {{"idle", "walk", When::any_update, {{"speed", Comparison::greater, 0.1}}},
                        {"walk", "idle", When::any_update, {{"mood", Comparison::equal, "tired of all this walking"}}},
                        {any_state, "hit", When::any_update, {{"strike"}}, 1},
                        {"hit", "idle", When::clip_ended}}};
}

struct Sprite {
    explicit Sprite(const GraphBuilder& builder) : animator{built(builder)} { animator.update(player); }

    /// The state after a step and an update.
    std::string_view after(Duration dt) {
        player.advance(dt);
        animator.update(player);
        return animator.state();
    }

    Player player{clips()};
    Animator animator;
};

Sprite until_the_end_of(const GraphState& state) {
    return Sprite{{.states = {state, {"done", "walk"}}, .transitions = {{state.name, "done", When::clip_ended}}}};
}

TEST(Graph, ReportsEveryErrorAtOnce) {
    const GraphBuilder builder{.default_state = "sleep",
                               .parameters = {{"on", Type::boolean}, {"on", Type::integer, 1.5}},
                               .states = {{"a"}, {.name = "a", .speed = -1}},
                               .transitions = {{"b", "c"}, {any_state, "a", {}, {{"on", Comparison::less, true}}}}};
    EXPECT_EQ(to_string(builder.build().diagnostics()), R"(error: there are two parameters named "on"
error: the int parameter "on" cannot start as 1.5
error: there are two states named "a"
error: state "a": speed must be from 0 to 1000, not -1
error: the default state: there is no state "sleep"
error: transition from "b" to "c": there is no state "b"
error: transition from "b" to "c": there is no state "c"
error: transition from any state to "a": the bool parameter "on" allows == and !=, not <
)");
    EXPECT_EQ(to_string(GraphBuilder{}.build().diagnostics()), "error: the graph has no states\n");
}

TEST(Graph, WarnsOfWhatCanNeverHappen) {
    const GraphBuilder builder{.parameters = {{"speed"}},
                               .states = {{"idle"}, {"walk"}, {"hit"}},
                               .transitions = {{"idle", "walk", {}, {{"sped", Comparison::not_equal, 1}}},
                                               {"idle", "walk", {}, {{"speed", Comparison::not_equal, "fast"}}},
                                               {"walk", "hit"}}};
    EXPECT_EQ(to_string(builder.build().diagnostics()),
              R"(warning: transition from "idle" to "walk" is never taken: there is no parameter "sped"
warning: transition from "idle" to "walk" is never taken: the float parameter "speed" cannot be compared with "fast"
warning: state "walk" is unreachable
warning: state "hit" is unreachable
)");
    EXPECT_EQ(Sprite{builder}.after(1s), "idle");
}

TEST(Graph, ChecksItsClipsAgainstAnAsset) {
    EXPECT_TRUE(built(fighter()).check(clips()).empty());
    EXPECT_EQ(to_string(built({.states = {{"Idle", "idle"}, {"Fly", "fly"}}}).check(clips())),
              "error: state \"Fly\": the asset has no clip \"fly\"\n");
}

TEST(Graph, DotKeepsNamesAsText) {
    const std::string odd = "a\" -> \\N &lt;\n";
    EXPECT_EQ(to_dot(built({.name = "g\"",
                            .parameters = {{"mood", Type::text}},
                            .states = {{odd}, {"any", "idle"}},
                            .transitions = {{odd, "any", When::requested, {}, 0, "why\\"},
                                            {any_state, odd, {}, {{"mood", Comparison::equal, "sad"}}, 2}}})),
              R"dot(digraph {
  label="g\"";
  rankdir=LR;
  node [shape=box, style=rounded];
  s0 [label="a\" -> \\N &amp;lt;\n", peripheries=2];
  s1 [label="any\n(idle)"];
  s0 -> s1 [label="requested (why\\)", style=dashed];
  any -> s0 [label="mood == \"sad\", priority 2"];
  any [label="any state", shape=plaintext];
}
)dot");
}

TEST(Animator, GrantsOnlyListedRequests) {
    Sprite sprite{{.parameters = {{"alive", Type::boolean}},
                   .states = {{"idle"}, {"walk"}, {"hit"}},
                   .transitions = {{"idle", "walk", When::requested},
                                   {"walk", "walk", When::requested},
                                   {"walk", "idle", When::clip_ended},
                                   {any_state, "hit", When::requested, {{"alive"}}}}}};
    for (const char* state : {"idle", "hit", "nowhere"}) EXPECT_FALSE(sprite.animator.request(state)) << state;
    EXPECT_TRUE(sprite.animator.request("walk"));
    EXPECT_FALSE(sprite.animator.can_request("idle"));
    EXPECT_EQ(sprite.after(50ms), "walk");
    EXPECT_EQ(sprite.player.clip_name(), "walk");

    EXPECT_TRUE(sprite.animator.request("walk"));
    sprite.after(150ms);
    EXPECT_EQ(sprite.player.time(), 0ms) << "a listed self-transition restarts";
    sprite.animator.set("alive", true);
    EXPECT_TRUE(sprite.animator.can_request("hit"));
}

TEST(Animator, ParametersKeepTheirTypes) {
    Animator animator{built(fighter())};
    EXPECT_TRUE(animator.set("speed", 2));
    EXPECT_TRUE(animator.set("mood", "glad"));
    EXPECT_FALSE(animator.set("speed", std::numeric_limits<double>::quiet_NaN()));
    EXPECT_FALSE(animator.set("speed", "fast"));
    EXPECT_FALSE(animator.set("lives", 1.5));
    EXPECT_FALSE(animator.set("mood", true));
    EXPECT_FALSE(animator.set("sped", 1));
    EXPECT_FALSE(animator.fire("speed"));
    EXPECT_EQ(*animator.get("speed"), ParameterValue{2.0});
    EXPECT_EQ(*animator.get("mood"), ParameterValue{"glad"});
    EXPECT_EQ(*animator.get("lives"), ParameterValue{3});
    EXPECT_EQ(animator.get("sped"), nullptr);
}

TEST(Animator, AFloatEqualsTheNumberThatWasWritten) {
    Sprite sprite{fighter()};
    sprite.animator.set("speed", 0.1F);
    EXPECT_EQ(sprite.after(0ms), "idle");
    sprite.animator.set("speed", 0.11F);
    EXPECT_EQ(sprite.after(0ms), "walk");
}

TEST(Animator, TakesOneTransitionByPriorityAndThenByOrder) {
    Sprite sprite{
        {.states = {{"idle"}, {"walk"}, {"hit"}, {"hop"}},
         .transitions = {{"idle", "hop", {}, {}, -1}, {"walk", "hit"}, {any_state, "walk"}, {"idle", "hit"}}}};
    EXPECT_EQ(sprite.animator.state(), "walk");
    EXPECT_EQ(sprite.after(0ms), "hit");
}

TEST(Animator, ATriggerIsUsedOnceAndRestartsItsState) {
    Sprite sprite{fighter()};
    sprite.animator.fire("strike");
    EXPECT_EQ(sprite.after(0ms), "hit");
    EXPECT_EQ(sprite.after(150ms), "hit");
    EXPECT_EQ(sprite.player.time(), 150ms);
    sprite.animator.fire("strike");
    EXPECT_TRUE(sprite.animator.update(sprite.player));
    EXPECT_EQ(sprite.player.time(), 0ms);
    EXPECT_EQ(sprite.after(200ms), "idle");
}

TEST(Animator, ATriggerWaitsForATransitionThatCanUseIt) {
    Sprite sprite{{.parameters = {{"again", Type::trigger}},
                   .states = {{"hit"}, {"walk"}},
                   .transitions = {{"hit", "walk", When::clip_ended, {{"again"}}}}}};
    sprite.animator.fire("again");
    EXPECT_EQ(sprite.after(100ms), "hit");
    EXPECT_EQ(sprite.after(100ms), "walk");
    EXPECT_EQ(*sprite.animator.get("again"), ParameterValue{false});
}

TEST(Animator, SeesTheEndOfOneShotsLoopsChainsAndRings) {
    for (const GraphState& state : {GraphState{"hit"}, GraphState{"idle"}, GraphState{"hop"}, GraphState{"ring"},
                                    GraphState{"hit", {}, true}, GraphState{"idle", {}, false}}) {
        Sprite sprite = until_the_end_of(state);
        EXPECT_EQ(sprite.after(200ms - Flicks{1}), state.name);
        EXPECT_EQ(sprite.after(Flicks{1}), "done") << state.name;
        EXPECT_EQ(until_the_end_of(state).after(650ms), "done") << state.name;
    }
}

TEST(Animator, DoesNotWaitForAClipThatCannotEnd) {
    EXPECT_EQ(until_the_end_of({"still"}).animator.state(), "done");
    EXPECT_EQ(until_the_end_of({"missing"}).animator.state(), "done");
}

TEST(Animator, AClipThatIsPlayingGoesOnAndItsLapsCountFromEntry) {
    Sprite sprite{{.states = {{"hop"}, {"idle"}, {"walk"}},
                   .transitions = {{"hop", "idle", When::clip_ended}, {"idle", "walk", When::clip_ended}}}};
    EXPECT_EQ(sprite.after(450ms), "idle");
    EXPECT_EQ(sprite.player.time(), 50ms);
    EXPECT_EQ(sprite.after(149ms), "idle");
    EXPECT_EQ(sprite.after(1ms), "walk");
}

TEST(Animator, AStatesLoopAndSpeedEndWithIt) {
    Sprite sprite{
        {.states = {{"dash", "walk", false, 2}, {"walk"}}, .transitions = {{"dash", "walk", When::requested}}}};
    sprite.player.set_speed(0.5);
    sprite.after(150ms);
    EXPECT_EQ(sprite.player.time(), 150ms);
    sprite.animator.request("walk");
    sprite.after(0ms);
    sprite.after(200ms);
    EXPECT_EQ(sprite.player.time(), 50ms);
    EXPECT_EQ(sprite.player.cycles(), 1U);
}

TEST(Animator, WaitsForItsAssetAndItsGraph) {
    Player player;
    Animator animator;
    EXPECT_FALSE(animator.update(player));
    EXPECT_FALSE(animator.request("idle"));
    EXPECT_TRUE(animator.rebind(until_the_end_of({"hit", {}, {}, 2}).animator.graph()));
    animator.update(player);
    EXPECT_EQ(animator.state(), "hit");
    player.rebind(clips());
    animator.update(player);
    player.advance(100ms);
    EXPECT_TRUE(player.finished());
}

TEST(Animator, DrivesASpriteOfAWorldAsItDoesAPlayer) {
    Sprite alone{fighter()};
    World world;
    const SpriteId sprite = world.add(alone.player.asset());
    Animator animator{alone.animator.graph()};
    update_animator(animator, world, sprite);
    for (int tick = 0; tick < 60; ++tick) {
        for (Animator* each : {&animator, &alone.animator}) {
            each->set("speed", tick / 5);
            if (tick % 13 == 9) each->fire("strike");
        }
        world.advance(30ms);
        update_animator(animator, world, sprite);
        ASSERT_EQ(alone.after(30ms), animator.state()) << tick;
        ASSERT_EQ(world.player(sprite).value_or(Player{}).state(), alone.player.state()) << tick;
    }
    world.remove(sprite);
    animator.fire("strike");
    EXPECT_FALSE(update_animator(animator, world, sprite));
}

TEST(Animator, ASteadyTickAllocatesNothing) {
    World world;
    const SpriteId sprite = world.add(clips());
    Animator animator{built(fighter())};
    Animator snapshot = animator;
    int entered = 0;
    const auto play = [&] {
        for (int tick = 0; tick < 50; ++tick) {
            animator.set("speed", 5.0);
            animator.set("mood", tick % 7 == 0 ? "tired of all this walking" : "glad");
            if (tick % 20 == 0) animator.fire("strike");
            entered += update_animator(animator, world, sprite) ? 1 : 0;
            world.advance(30ms);
            snapshot = animator;
        }
    };
    play();
    const std::size_t before = test::allocations();
    entered = 0;
    play();
    EXPECT_EQ(test::allocations(), before);
    EXPECT_GT(entered, 5);
}

TEST(Animator, RebindsByName) {
    Sprite sprite{fighter()};
    sprite.animator.set("speed", 5);
    sprite.after(0ms);
    sprite.after(50ms);

    GraphBuilder edited = fighter();
    std::swap(edited.states[1], edited.states[2]);
    std::swap(edited.parameters[0], edited.parameters[2]);
    EXPECT_TRUE(sprite.animator.rebind(built(edited)));
    EXPECT_EQ(sprite.after(0ms), "walk");
    EXPECT_EQ(sprite.player.time(), 50ms);
    EXPECT_EQ(*sprite.animator.get("speed"), ParameterValue{5.0});

    edited.states[2].clip = "hop";
    sprite.animator.rebind(built(edited));
    sprite.after(0ms);
    EXPECT_EQ(sprite.player.clip_name(), "hop");

    EXPECT_FALSE(sprite.animator.rebind(built({.states = {{"hit"}}})));
    EXPECT_EQ(sprite.after(0ms), "hit");
    EXPECT_EQ(sprite.player.clip_name(), "hit");
}

TEST(Animator, RestoresTheBytesOfVersion1) {
    if (std::endian::native != std::endian::little) GTEST_SKIP();
    const std::vector<std::byte> saved = test::from_hex(
        "010000000400000077616c6b00000000000000000205000000020000006f6e0001050000006c6976657301fdffffff0500000073"
        "7065656402000000000000f83f040000006d6f6f640304000000676c6164030000006869740001");
    using enum ParameterType;
    const Graph graph =
        built({.parameters = {{"on", boolean}, {"lives", integer}, {"speed"}, {"mood", text}, {"hit", trigger}},
               .states = {{"idle"}, {"walk"}},
               .transitions = {{"idle", "walk", When::requested}}});
    Animator expected{graph};
    ASSERT_TRUE(expected.set("on", true) && expected.set("lives", -3) && expected.set("speed", 1.5) &&
                expected.set("mood", "glad") && expected.fire("hit") && expected.request("walk"));
    Animator restored{graph};
    ASSERT_TRUE(restored.restore(saved));
    EXPECT_EQ(restored, expected);
}

TEST(Animator, RestoresWhatItSavedAndRefusesAllElse) {
    Sprite sprite{fighter()};
    sprite.animator.set("speed", 5);
    sprite.after(0ms);
    sprite.animator.set("mood", "glad");
    sprite.animator.fire("strike");
    std::vector<std::byte> saved = sprite.animator.save();

    const Animator fresh{sprite.animator.graph()};
    Animator other = fresh;
    for (std::size_t size = 0; size < saved.size(); ++size) EXPECT_FALSE(other.restore(std::span{saved}.first(size)));
    EXPECT_EQ(other, fresh);
    EXPECT_TRUE(other.restore(saved));
    EXPECT_EQ(other, sprite.animator);

    EXPECT_EQ(to_string(Animator{built({.states = {{"idle"}}})}.restore(saved).diagnostics()),
              "error: the saved animator is in the state \"walk\", which the graph lacks\n");
    const Result<void> partly = Animator{built({.states = {{"walk"}}})}.restore(saved);
    EXPECT_TRUE(partly);
    EXPECT_EQ(partly.diagnostics().count(Severity::warning), 4U);

    saved.emplace_back();
    EXPECT_THAT(to_string(other.restore(saved).diagnostics()), HasSubstr("is damaged"));
    saved[0] = std::byte{9};
    EXPECT_THAT(to_string(other.restore(saved).diagnostics()), HasSubstr("this release reads versions 1 to 2"));
}

}  // namespace
}  // namespace kineo

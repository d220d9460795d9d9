#include <gmock/gmock.h>

#include <bit>

#include "kineo/graph/animator.hpp"
#include "support/assets.hpp"
#include "support/hex.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

GraphBuilder boxer_states() {
    return {.parameters = {{"moving", ParameterType::boolean},
                           {.name = "jab", .type = ParameterType::trigger, .expires = 100ms}},
            .states = {{"idle"}, {"walk"}, {"jab"}},
            .transitions = {{"idle", "jab", When::any_update, {{"jab"}}},
                            {.from = "idle", .to = "walk", .conditions = {{"moving"}}, .keep_phase = true, .fade = 0.2},
                            {"jab", "idle", When::clip_ended},
                            {.from = "walk", .to = "idle", .when = When::requested, .keep_phase = true, .fade = 50ms}}};
}

struct Boxer {
    explicit Boxer(const GraphBuilder& states) : animator{*states.build()} {}

    std::string_view step(Duration dt) {
        animator.update(player);
        player.advance(dt);
        return animator.state();
    }

    Player player{asset_of({{"idle", true, 1, {}, {timed(400ms)}},
                            {"walk", true, 1, {}, {timed(200ms)}},
                            {"jab", false, 1, {}, {timed(300ms)}}})};
    Animator animator;
};

TEST(Transitions, CanKeepThePhaseAndReportTheirFade) {
    Boxer boxer{boxer_states()};
    boxer.step(100ms);
    EXPECT_EQ(boxer.animator.fade(), 0ms);
    boxer.animator.set("moving", true);
    EXPECT_EQ(boxer.step(50ms), "walk");
    EXPECT_EQ(boxer.player.time(), 100ms);
    EXPECT_EQ(boxer.animator.fade(), 200ms);
    boxer.animator.request("idle");
    EXPECT_EQ(boxer.step(0ms), "idle");
    EXPECT_EQ(boxer.player.time(), 200ms);
    EXPECT_EQ(boxer.animator.fade(), 50ms);
    EXPECT_EQ(describe(boxer_states().transitions[1]), "moving, keeps phase, fade 0.2 s");
}

TEST(Transitions, ATriggerExpiresOnTheFlick) {
    const auto state_after_waiting = [](Flicks wait) {
        Boxer boxer{boxer_states()};
        boxer.animator.fire("jab");
        boxer.step(250ms);
        boxer.animator.fire("jab");
        boxer.step(50ms);
        boxer.step(wait - 50ms);
        return std::string{boxer.step(0ms)};
    };
    EXPECT_EQ(state_after_waiting(100ms - Flicks{1}), "jab");
    EXPECT_EQ(state_after_waiting(100ms), "idle");
}

TEST(Transitions, FiringAgainRestartsATriggersTime) {
    Boxer boxer{boxer_states()};
    boxer.animator.set("moving", true);
    boxer.step(0ms);
    for (int i = 0; i < 3; ++i) {
        boxer.animator.fire("jab");
        boxer.step(90ms);
    }
    boxer.step(10ms);
    EXPECT_EQ(*boxer.animator.get("jab"), ParameterValue{true});
    boxer.step(0ms);
    EXPECT_EQ(*boxer.animator.get("jab"), ParameterValue{false});
}

TEST(Transitions, AGraphThatSettlesSkipsTheStatesOnTheWay) {
    for (const bool settle : {false, true}) {
        GraphBuilder states = boxer_states();
        states.settle = settle;
        Boxer boxer{states};
        boxer.animator.fire("jab");
        boxer.step(290ms);
        boxer.animator.fire("jab");
        boxer.step(10ms);
        EXPECT_EQ(boxer.step(0ms), settle ? "jab" : "idle");
        EXPECT_EQ(boxer.step(300ms), "jab");
        EXPECT_EQ(boxer.player.clock(), 600ms);
        boxer.animator.set("moving", true);
        EXPECT_EQ(boxer.step(0ms), settle ? "walk" : "idle");
        EXPECT_EQ(boxer.player.clip_name(), boxer.animator.state());
    }
}

TEST(Transitions, SettlingEntersNoStateTwiceAndWaitsForEachClip) {
    Boxer ring{{.states = {{"idle"}, {"walk"}, {"jab"}},
                .transitions = {{"idle", "walk"}, {"walk", "jab"}, {"jab", "walk"}},
                .settle = true}};
    EXPECT_EQ(ring.step(0ms), "jab");

    Boxer chain{{.states = {{"jab"}, {"walk"}, {"idle"}},
                 .transitions = {{"jab", "walk", When::clip_ended}, {"walk", "idle", When::clip_ended}},
                 .settle = true}};
    chain.step(1s);
    EXPECT_EQ(chain.step(0ms), "walk");
}

TEST(Transitions, BadTimesAreErrors) {
    GraphBuilder states = boxer_states();
    states.parameters[0].expires = 1s;
    states.parameters[1].expires = -1s;
    states.transitions[0].fade = -1s;
    using testing::HasSubstr;
    EXPECT_THAT(to_string(states.build().diagnostics()),
                testing::AllOf(HasSubstr("only a trigger can"), HasSubstr("expire after a negative time"),
                               HasSubstr("fade cannot take a negative time")));
}

TEST(Transitions, RestoresTheBytesOfVersion2) {
    Boxer boxer{boxer_states()};
    boxer.animator.set("moving", true);
    boxer.step(0ms);
    boxer.animator.fire("jab");
    boxer.step(0ms);
    Animator restored{boxer.animator.graph()};
    ASSERT_TRUE(restored.restore(boxer.animator.save()));
    EXPECT_EQ(restored, boxer.animator);

    if (std::endian::native != std::endian::little) GTEST_SKIP();
    restored = Animator{boxer.animator.graph()};
    ASSERT_TRUE(restored.restore(from_hex("020000000400000077616c6b00000000000000000002000000060000006d6f76"
                                          "696e67000100030000006a616200010100a9340400000000005269080000000001")));
    EXPECT_EQ(restored, boxer.animator);
}

}  // namespace
}  // namespace kineo::test

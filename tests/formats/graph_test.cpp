#include "kineo/formats/graph.hpp"

#include "kineo/graph/animator.hpp"
#include "kineo/load/document.hpp"
#include "support/assets.hpp"
#include "support/loading.hpp"

namespace kineo {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class GraphFile : public test::Loading {
protected:
    Result<Graph> read(std::string text) {
        files.add("moves.json", std::move(text));
        return load_graph("moves.json", options);
    }

    Graph read_clean(std::string text) {
        const Result<Graph> graph = read(std::move(text));
        EXPECT_EQ(to_string(graph.diagnostics()), "");
        return graph ? *graph : Graph{};
    }

    std::string complaints(std::string text) { return to_string(read(std::move(text)).diagnostics()); }

    const std::vector<FrameDraft> frames{test::timed(1s)};
    Player player{test::asset_of(
        {{.name = "rest", .frames = frames}, {.name = "go", .frames = frames}, {.name = "ouch", .frames = frames}})};
};

TEST_F(GraphFile, ListedDialectKeepsConditionsAsNotes) {
    const Graph graph = read_clean("\xEF\xBB\xBF"
                                   R"({"id": "crab", "defaultState": "Sit", "states": [
        {"name": "ANY", "animation": "go", "transitions": [{"to": "Gone"}]},
        {"name": "Sit", "animation": "rest", "transitions": [{"to": "ANY", "condition": "true"}]},
        {"name": "Gone", "animation": "ouch", "transitions": []}]})");
    EXPECT_EQ(graph.name(), "crab");
    EXPECT_EQ(describe(graph.definition().transitions[1]), "requested (true)");

    Animator animator{graph};
    animator.update(player);
    EXPECT_EQ(animator.state(), "Sit");
    EXPECT_FALSE(animator.request("Gone")) << "ANY is a name like any other here";
    EXPECT_TRUE(animator.request("ANY"));
    EXPECT_TRUE(animator.request("Gone"));
    EXPECT_FALSE(animator.request("Gone"));
    animator.update(player);
    EXPECT_EQ(player.clip_name(), "ouch");
}

TEST_F(GraphFile, KeyedDialectPlaysClipsOfTheStatesNames) {
    Animator animator{
        read_clean(R"({"defaultState": "rest", "states": ["go", "rest"], "transitions": {"rest": ["go"]}})")};
    EXPECT_EQ(animator.graph().name(), "moves");
    EXPECT_TRUE(animator.request("go"));
    EXPECT_FALSE(animator.request("rest"));
    animator.update(player);
    EXPECT_EQ(player.clip_name(), "go");
}

TEST_F(GraphFile, ParameterDialectTakesOneTransitionAnUpdate) {
    options.root = "game";
    Animator animator{read_clean(R"({"graphName": "knight", "animationBankPath": "", "bankRef": "banks\\knight.json",
      "parameters": [{"name": "lives", "type": "int", "defaultValue": 3}, {"name": "hurt", "type": "bool"},
                     {"name": "mode", "type": "string", "defaultValue": "calm"}, {"name": "speed"}],
      "states": [{"name": "Dead", "animationName": "ouch"}, {"name": "Hit", "animationName": "ouch"},
                 {"name": "Idle", "animationName": "rest"}, {"name": "Walk", "animationName": "go"},
                 {"name": "Run", "animationName": "go"}],
      "transitions": [
        {"from": "Idle", "to": "Walk", "conditions": [{"parameter": "speed", "operator": ">=", "value": 25}]},
        {"from": "Walk", "to": "Run", "conditions": [{"parameter": "mode", "operator": "!=", "value": "calm"},
                                                     {"parameter": "speed", "operator": ">", "value": 150.5}]},
        {"from": "ANY", "to": "Hit", "conditions": [{"parameter": "hurt", "value": true}]},
        {"from": "Hit", "to": "Idle", "conditions": [{"parameter": "hurt", "value": false}]},
        {"from": "ANY", "to": "Dead", "priority": 1,
         "conditions": [{"parameter": "lives", "operator": "<=", "value": 0}]}]})")};
    EXPECT_EQ(animator.graph().definition().asset_path, "game/banks/knight.json");

    const auto next = [&] {
        animator.update(player);
        player.advance(10ms);
        return animator.state();
    };
    EXPECT_EQ(next(), "Idle");
    animator.set("speed", 200);
    EXPECT_EQ(next(), "Walk");
    EXPECT_EQ(next(), "Walk");
    animator.set("mode", "angry");
    EXPECT_EQ(next(), "Run");
    animator.set("hurt", true);
    EXPECT_EQ(next(), "Hit");
    EXPECT_EQ(next(), "Hit");
    EXPECT_EQ(player.time(), 20ms) << "a transition that stays true does not restart the clip";
    animator.set("hurt", false);
    EXPECT_EQ(next(), "Idle");
    EXPECT_EQ(next(), "Walk");
    animator.set("lives", 0);
    EXPECT_EQ(next(), "Dead");
}

TEST_F(GraphFile, EditorFilesSetLoopAndSpeed) {
    const Result<Graph> graph = read(R"({"name": "edited", "defaultState": "A",
      "states": [{"name": "A", "animation": "go", "loop": false, "speed": 4, "x": 10, "y": 20}],
      "events": [{"state": "A", "name": "step", "time": 0.5}]})");
    ASSERT_TRUE(graph);
    EXPECT_EQ(graph->name(), "edited");
    EXPECT_THAT(to_string(graph.diagnostics()), HasSubstr("warning: $.events: the states' timed events are ignored"));
    Animator{*graph}.update(player);
    player.advance(250ms);
    EXPECT_TRUE(player.finished());
}

TEST_F(GraphFile, ReadsTriggersAndWhen) {
    const Graph graph = read_clean(R"({"graphName": "g", "parameters": [{"name": "jab", "type": "trigger"}],
      "states": [{"name": "Idle"}], "transitions": [
        {"from": "ANY", "to": "Idle", "when": "clipEnded", "conditions": [{"parameter": "jab"}]},
        {"from": "Idle", "to": "Idle", "when": "requested"}]})");
    EXPECT_TRUE(Animator{graph}.fire("jab"));
    EXPECT_EQ(describe(graph.definition().transitions[0]), "clip ended and jab");
    EXPECT_TRUE(Animator{graph}.can_request("Idle"));
}

TEST_F(GraphFile, ReportsEveryFaultWithItsPlace) {
    EXPECT_EQ(complaints(R"({"defaultState": "nap", "states": [
        {"name": "a", "transitions": [{"to": "bee"}, {}]}, {"name": "b", "animation": 7}]})"),
              R"(moves.json: error: the key "id" is missing
moves.json: error: $.states[0]: the key "animation" is missing
moves.json: error: $.states[0].transitions[1]: the key "to" is missing
moves.json: error: $.states[1].animation: animation must be a string, not 7
moves.json: error: $.states[1]: the key "transitions" is missing
moves.json: error: the default state: there is no state "nap"
moves.json: error: $.states[0].transitions[0]: transition from "a" to "bee": there is no state "bee"
)");
    EXPECT_EQ(
        complaints(R"({"graphName": "g", "parameters": [{"name": "p", "type": "vec2"}], "states": [{"name": "Idle"}],
        "transitions": [{"from": "Idle", "to": "Idle", "conditions": [{"parameter": "p", "operator": "=", "value": 1}]}]})"),
        "moves.json: error: $.parameters[0].type: type must be bool, int, float, string or trigger, "
        "not the string \"vec2\"\n"
        "moves.json: error: $.transitions[0].conditions[0].operator: operator must be ==, !=, <, <=, > or >=, "
        "not the string \"=\"\n");
}

TEST_F(GraphFile, IsToldFromOtherJsonEvenWhenCutShort) {
    EXPECT_EQ(read(R"({"id": "map", "states": ["Ohio"], "transitions": {}})").diagnostics()[0].cause,
              Cause::unknown_format);
    EXPECT_EQ(read(R"({"id": "g", "defaultState": "a", "sta)").diagnostics()[0].cause, Cause::bad_data);

    read_clean(R"({"graphId": "g", "defaultState": "a", "states": ["a"], "transitions": {}})");
    EXPECT_EQ(load_document("moves.json", options)->id, "g");
    EXPECT_THAT(to_string(load("moves.json", options).diagnostics()), HasSubstr("this is a state graph"));
}

TEST_F(GraphFile, ReadsDirectionsAndTimes) {
    const Graph graph = read_clean(R"({"graphName": "g", "defaultState": "Idle", "settle": true,
        "parameters": [{"name": "dir", "type": "string", "values": ["e", "s", "w", "n"], "mirror": {"w": "e"}},
                       {"name": "hit", "type": "trigger", "expires": 0.25}],
        "states": [{"name": "Idle", "animationName": "idle_{dir}",
                    "variants": {"dir": {"s": "rest", "n": {"animation": "go", "mirror": true}}}}],
        "transitions": [{"from": "ANY", "to": "Idle", "when": "requested", "keepPhase": true, "transitionTime": 0.1}]})");
    EXPECT_TRUE(graph.definition().settle);
    EXPECT_EQ(graph.definition().parameters[1].expires.value_or(0s).flicks(), 250ms);
    EXPECT_THAT(graph.clips("Idle"), testing::ElementsAre("go", "idle_e", "rest"));
    EXPECT_EQ(describe(graph.definition().transitions[0]), "requested, keeps phase, fade 0.1 s");
    EXPECT_THAT(to_dot(graph), HasSubstr("dir n: go, mirrored"));

    EXPECT_THAT(complaints(R"({"graphName": "g", "states": [{"name": "Idle", "variants": {"dir": {"s": 3}}}]})"),
                HasSubstr("$.states[0].variants.dir.s"));
    EXPECT_THAT(complaints(R"({"graphName": "g", "states": [{"name": "Idle"}],
                               "transitions": [{"from": "ANY", "to": "Idle", "transitionTime": "slow"}]})"),
                testing::AllOf(HasSubstr("transitionTime is ignored"), testing::Not(HasSubstr("error"))));
}

}  // namespace
}  // namespace kineo

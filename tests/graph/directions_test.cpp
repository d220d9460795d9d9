#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>
#include <numbers>

#include "kineo/graph/animator.hpp"
#include "support/allocations.hpp"
#include "support/random_playback.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

Parameter compass() {
    return {.name = "dir", .type = ParameterType::text, .values = {"e", "s", "w", "n"}, .mirrors = {{"w", "e"}}};
}

GraphBuilder swordsman_states() {
    return {.parameters = {compass(), {"cut", ParameterType::trigger}},
            .states = {{"walk", "walk_{dir}"}, {"cut", "cut_{dir}"}},
            .transitions = {{"walk", "cut", When::any_update, {{"cut"}}}, {"cut", "walk", When::clip_ended}}};
}

Asset swordsman() {
    std::vector<ClipDraft> clips;
    for (const auto& [way, frame] : {std::pair{"e", 100ms}, {"s", 200ms}, {"n", 100ms}}) {
        clips.push_back({std::string{"walk_"} + way, true, 1, {}, {timed(frame, "l"), timed(frame, "r")}});
        clips.push_back({std::string{"cut_"} + way, false, 1, {}, {timed(frame), timed(frame, "x")}});
    }
    return asset_of(clips);
}

struct Turner {
    Player player;
    Animator animator;
    std::string fired{};

    std::string_view step(Duration dt) {
        animator.update(player);
        Events events;
        player.advance(dt, events);
        for (const Event& event : events) fired += event.kind == EventKind::authored ? event.name : "";
        return player.clip_name();
    }
};

std::string faced(Animator& animator, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    EXPECT_TRUE(
        animator.face("dir", {static_cast<float>(3 * std::cos(angle)), static_cast<float>(3 * std::sin(angle))}));
    return std::get<std::string>(*animator.get("dir"));
}

Animator facing_one_of(std::vector<std::string> values) {
    const Parameter dir{.name = "dir", .type = ParameterType::text, .values = std::move(values)};
    return Animator{*GraphBuilder{.parameters = {dir}, .states = {{"idle"}}}.build()};
}

TEST(Directions, AVectorChoosesTheNearestWithoutFlicker) {
    for (const int ways : {2, 4, 8}) {
        std::vector<std::string> names;
        names.reserve(8);
        for (int way = 0; way < ways; ++way) names.push_back(std::to_string(way));
        Animator animator = facing_one_of(names);
        const double sector = 360.0 / ways;
        for (int way = 0; way < ways; ++way) {
            const std::string here = std::to_string(way);
            const std::string next = std::to_string((way + 1) % ways);
            const double boundary = (way + 0.5) * sector;
            EXPECT_EQ(faced(animator, way * sector), here);
            EXPECT_EQ(faced(animator, boundary + 4.9), here);
            EXPECT_EQ(faced(animator, boundary + 5.1), next);
            EXPECT_EQ(faced(animator, boundary - 4.9), next);
            EXPECT_EQ(faced(animator, boundary - 5.1), here);
        }
    }
}

TEST(Directions, AZeroVectorKeepsTheFacingAndABadCallChangesNothing) {
    Animator animator = facing_one_of({"right", "left"});
    EXPECT_EQ(faced(animator, 180), "left");
    const Animator before = animator;
    EXPECT_TRUE(animator.face("dir", {}));
    EXPECT_FALSE(animator.face("dir", {std::nanf(""), 1}));
    EXPECT_FALSE(animator.face("dri", {1, 0}));
    EXPECT_FALSE(animator.set("dir", "up"));
    EXPECT_EQ(animator, before);
    EXPECT_FALSE(facing_one_of({"a", "b", "c"}).face("dir", {1, 0}));
}

TEST(Directions, TurningKeepsThePhaseAndDoesNotEndTheClip) {
    Turner hero{Player{swordsman()}, Animator{*swordsman_states().build()}};
    hero.animator.fire("cut");
    EXPECT_EQ(hero.step(150ms), "cut_e");
    hero.animator.set("dir", "s");
    EXPECT_EQ(hero.step(0ms), "cut_s");
    EXPECT_EQ(hero.player.time(), 300ms);
    hero.animator.set("dir", "w");
    EXPECT_EQ(hero.step(49ms), "cut_e");
    EXPECT_TRUE(hero.player.pose().mirrored());
    EXPECT_EQ(hero.step(1ms), "cut_e");
    EXPECT_EQ(hero.fired, "x");

    hero.animator.set("dir", "n");
    EXPECT_EQ(hero.step(0ms), "walk_n") << "a turn as the clip ends does not start it again";
    EXPECT_FALSE(hero.player.pose().mirrored());
}

TEST(Directions, TurningKeepsTheCountOfPassesAndAPause) {
    Turner hero{Player{swordsman()}, Animator{*swordsman_states().build()}};
    hero.step(650ms);
    hero.player.pause();
    hero.animator.set("dir", "n");
    EXPECT_EQ(hero.step(1s), "walk_n");
    EXPECT_EQ(hero.player.cycles(), 3);
    EXPECT_EQ(hero.player.time(), 50ms);
}

TEST(Directions, EachEventFiresOnceAPassHoweverTheClipsAreTimed) {
    EXPECT_TRUE(rc::check([] {
        std::vector<ClipDraft> clips;
        for (const char* name : {"walk_e", "walk_s", "walk_n"}) {
            std::vector<FrameDraft> frames;
            for (const char* event : {"a", "b", "c"}) {
                for (auto quiet = between(0, 2); quiet > 0; --quiet) frames.push_back(timed(10ms * between(1, 9)));
                frames.push_back(timed(10ms * between(1, 9), event));
            }
            clips.push_back({name, true, 1, {}, frames});
        }
        Turner hero{Player{asset_of(clips)}, Animator{*swordsman_states().build()}};
        for (int tick = 0; tick < 100; ++tick) {
            hero.animator.set("dir", any_of({"e", "s", "w", "n"}));
            hero.step(1ms * between(0, 60));
        }
        std::string expected;
        while (expected.size() < hero.fired.size()) expected += "abc"[expected.size() % 3];
        RC_ASSERT(hero.fired == expected);
        RC_ASSERT(std::ssize(expected) / 3 - hero.player.cycles() <= 1);
        RC_ASSERT(std::ssize(expected) / 3 >= hero.player.cycles());
    }));
}

TEST(Directions, AVariantOverridesTheNameAndTheMirror) {
    GraphBuilder builder = swordsman_states();
    builder.states[0].variants = {{"dir", "w", "cut_n"}, {"dir", "n", "walk_s", true}};
    Turner hero{Player{swordsman()}, Animator{*builder.build()}};
    hero.animator.set("dir", "w");
    EXPECT_EQ(hero.step(0ms), "cut_n");
    EXPECT_FALSE(hero.player.pose().mirrored());
    hero.animator.set("dir", "n");
    EXPECT_EQ(hero.step(0ms), "walk_s");
    EXPECT_TRUE(hero.player.pose().mirrored());

    Player restored{hero.player.asset()};
    ASSERT_TRUE(restored.restore(hero.player.save()));
    EXPECT_TRUE(restored.pose().mirrored());

    builder.states[0].variants[1].mirrored = false;
    hero.animator.rebind(*builder.build());
    hero.step(0ms);
    EXPECT_FALSE(hero.player.pose().mirrored());
}

TEST(Directions, CheckCoversEveryVariant) {
    GraphBuilder builder = swordsman_states();
    EXPECT_EQ(to_string(builder.build()->check(swordsman())), "");
    builder.parameters[0].mirrors.clear();
    EXPECT_EQ(to_string(builder.build()->check(swordsman())),
              "error: state \"walk\": the asset has no clip \"walk_w\"\n"
              "error: state \"cut\": the asset has no clip \"cut_w\"\n");

    builder.parameters.push_back({.name = "arm", .type = ParameterType::text, .values = {"axe", "bow"}});
    builder.parameters[0].mirrors = {{"w", "e"}, {"n", "s"}};
    builder.states[1].clip = "{arm}{x}_{dir}";
    const Graph graph = *builder.build();
    EXPECT_THAT(graph.clips("cut"), testing::ElementsAre("axe{x}_e", "axe{x}_s", "bow{x}_e", "bow{x}_s"));
}

TEST(Directions, MistakesAreReported) {
    const auto report = [](const auto& edit) {
        GraphBuilder builder = swordsman_states();
        edit(builder);
        return to_string(builder.build().diagnostics());
    };
    using testing::HasSubstr;
    EXPECT_THAT(report([](auto& it) { it.parameters[0].initial = "up"; }), HasSubstr("cannot start as \"up\""));
    EXPECT_THAT(report([](auto& it) { it.parameters[0].values[1] = "e"; }), HasSubstr("lists \"e\" twice"));
    EXPECT_THAT(report([](auto& it) { it.parameters[0].mirrors[0].of = "x"; }), HasSubstr("mirrors \"x\""));
    EXPECT_THAT(report([](auto& it) { it.parameters[1].values = {"a"}; }), HasSubstr("cannot list values"));
    EXPECT_THAT(report([](auto& it) { it.states[0].variants = {{"dir", "up", "a"}}; }), HasSubstr("that lists \"up\""));
    EXPECT_THAT(report([](auto& it) { it.states[0].clip = "a{cut}"; }), HasSubstr("\"cut\" lists no values"));
    EXPECT_THAT(report([](auto& it) { it.transitions[0].conditions = {{"dir", Comparison::equal, "up"}}; }),
                HasSubstr("is never \"up\""));
    const auto add_seven_compasses = [](GraphBuilder& builder) {
        for (int i = 0; i < 7; ++i) builder.parameters.emplace_back(compass()).name += std::to_string(i);
    };
    EXPECT_THAT(report(add_seven_compasses), HasSubstr("too many variants"));
}

TEST(Directions, TurningAllocatesNothing) {
    Player player{swordsman()};
    Animator animator{*swordsman_states().build()};
    const std::size_t before = allocations();
    for (const Vec2 way : {Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        animator.face("dir", way);
        animator.update(player);
        player.advance(30ms);
    }
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(player.clip_name(), "walk_n");
}

}  // namespace
}  // namespace kineo::test

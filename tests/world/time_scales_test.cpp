#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "kineo/world/world.hpp"
#include "support/allocations.hpp"
#include "support/random_playback.hpp"
#include "support/tweens.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

Asset ticker() {
    return asset_of({{"tick", true, 1, {}, {timed(100ms), timed(100ms, "t")}}, {"ouch", false, 1, {}, {timed(100ms)}}});
}

Tween slide_of(Flicks duration) { return move_by(Property::x, 10, duration); }

Flicks time_of(const World& world, SpriteId id) { return world.player(id).value_or(Player{}).time(); }
float slid(const World& world, SpriteId id) { return world.properties(id).value_or(Properties{}).position.x; }

TEST(WorldTime, AFreezeThatEndsInsideAStepDelaysClipAndTweenExactly) {
    World world;
    const SpriteId frozen = world.add(ticker());
    const SpriteId other = world.add(ticker());
    world.start_tween(frozen, slide_of(Flicks{50ms}));
    world.set_time_scale(frozen, 0.5);
    world.freeze(frozen, 80ms);
    world.advance(30ms);
    EXPECT_EQ(world.frozen_for(frozen), 50ms);
    EXPECT_EQ(time_of(world, frozen), 0ms);
    EXPECT_EQ(slid(world, frozen), 0);

    using Fired = std::tuple<SpriteId, EventKind, Flicks>;
    std::vector<Fired> fired;
    for (const SpriteEvent& event : world.advance(260ms)) fired.emplace_back(event.sprite, event.kind, event.at);
    EXPECT_EQ(fired, (std::vector<Fired>{{frozen, EventKind::tween_finished, 150ms},
                                         {frozen, EventKind::authored, 250ms},
                                         {other, EventKind::authored, 70ms}}));
    EXPECT_EQ(time_of(world, frozen), 105ms);
    EXPECT_EQ(world.frozen_for(frozen), 0ms);
    EXPECT_EQ(world.time_scale(frozen), 0.5);
    EXPECT_EQ(world.player(frozen)->speed(), 1);
}

TEST(WorldTime, ScalesMultiplyDownAFamilyAndFollowAttachAndDetach) {
    World world;
    const SpriteId parent = world.add(ticker());
    const SpriteId child = world.add(ticker());
    const SpriteId grandchild = world.add(ticker(), {.speed = 2});
    world.set_time_scale(parent, 0.5);
    world.set_time_scale(child, 0.25);
    world.attach(grandchild, child);
    world.attach(child, parent);
    world.advance(80ms);
    EXPECT_EQ(time_of(world, parent), 40ms);
    EXPECT_EQ(time_of(world, child), 10ms);
    EXPECT_EQ(time_of(world, grandchild), 20ms);

    world.freeze(parent, 1s);
    world.advance(80ms);
    EXPECT_EQ(time_of(world, grandchild), 20ms);
    world.detach(child);
    world.advance(80ms);
    EXPECT_EQ(time_of(world, parent), 40ms);
    EXPECT_EQ(time_of(world, grandchild), 60ms);
}

TEST(WorldTime, IsApartFromPauseAndSurvivesCompaction) {
    World world;
    const SpriteId gone = world.add(ticker());
    const SpriteId id = world.add(ticker());
    world.freeze(gone, 10ms);
    world.freeze(id, 50ms);
    world.pause(id);
    world.remove(gone);
    world.advance(20ms);
    world.resume(id);
    world.advance(40ms);
    EXPECT_EQ(time_of(world, id), 10ms);

    world.freeze(id, 1s);
    world.freeze(id, 0s);
    world.advance(10ms);
    EXPECT_EQ(time_of(world, id), 20ms);
    EXPECT_TRUE(world.set_time_scale(id, -1));
    EXPECT_EQ(world.time_scale(id), 0);
    EXPECT_FALSE(world.freeze(gone, 1s) || world.set_time_scale(gone, 2) || world.time_scale(gone) ||
                 world.frozen_for(gone));
}

Graph flincher() {
    return *GraphBuilder{.parameters = {{.name = "hit", .type = ParameterType::trigger, .expires = 150ms}},
                         .states = {{"tick"}, {"ouch"}},
                         .transitions = {{"tick", "ouch", When::any_update, {{"hit"}}},
                                         {"ouch", "tick", When::clip_ended},
                                         {"ouch", "tick", When::any_update, {{"hit"}}}}}
                .build();
}

TEST(WorldTime, AGraphShowsWhatCameWithTheFreezeAndThenWaits) {
    World world;
    const SpriteId id = world.add(ticker());
    world.set_animator(id, Animator{flincher()});
    world.fire(id, "hit");
    world.freeze(id, 1s);
    world.advance(10ms);
    EXPECT_EQ(world.animator(id)->state(), "ouch");
    world.fire(id, "hit");
    world.advance(500ms);
    world.advance(500ms);
    EXPECT_EQ(world.animator(id)->state(), "ouch");
    world.advance(0ms);
    EXPECT_EQ(world.animator(id)->state(), "tick") << "the trigger did not expire in the freeze";
}

TEST(WorldTime, ASleepingAnimatorWakesAndItsTriggersExpireInTheSpritesTime) {
    GraphBuilder states = flincher().definition();
    states.transitions = {{"ouch", "tick", When::clip_ended}};
    states.default_state = "ouch";
    for (const auto& [scale, clip_ends, expires] : {std::tuple{0.5, 200ms, 300ms}, {2.0, 50ms, 75ms}}) {
        World world;
        const SpriteId id = world.add(ticker());
        world.set_animator(id, Animator{*states.build()});
        world.set_time_scale(id, scale);
        world.fire(id, "hit");
        for (auto now = 0ms; now < 400ms; now += 5ms) {
            world.advance(5ms);
            ASSERT_EQ(world.animator(id)->state(), now < clip_ends ? "ouch" : "tick");
            ASSERT_EQ(*world.animator(id)->get("hit"), ParameterValue{now < expires});
        }
    }
}

TEST(WorldTime, SteadyHitStopsAllocateNothing) {
    World world;
    const SpriteId id = world.add(ticker());
    world.attach(world.add(ticker()), id);
    const auto fight = [&] {
        for (int tick = 0; tick < 100; ++tick) {
            if (tick % 10 == 0) world.freeze(id, 40ms);
            world.advance(16ms);
        }
    };
    fight();
    const std::size_t before = allocations();
    fight();
    EXPECT_EQ(allocations(), before);
}

/// A world, and each sprite's events in the world's time.
struct Recorded {
    World world;
    std::vector<std::vector<std::string>> events = std::vector<std::vector<std::string>>(5);

    void advance(Flicks dt) {
        const Flicks start = world.clock();
        for (const SpriteEvent& event : world.advance(dt)) events[event.user_data].push_back(spelled(event, start));
    }
};

void change_time_at_random(std::span<World* const> worlds, std::span<const SpriteId> ids, Flicks unit) {
    const auto pick = [&] { return ids[static_cast<std::size_t>(between(0, std::ssize(ids) - 1))]; };
    const SpriteId id = pick();
    const SpriteId other = pick();
    const double scale = any_of({0.0, 0.333333, 0.5, 1.0, 1.0, 1.7, 3.0});
    const Flicks time = unit * between(0, 12) + Flicks{between(1, 2)};
    const auto each = [&](const auto& change) { std::ranges::for_each(worlds, [&](World* world) { change(*world); }); };
    switch (between(0, 7)) {
        case 0:
        case 1: return each([&](World& world) { world.freeze(id, time); });
        case 2: return each([&](World& world) { world.set_time_scale(id, scale); });
        case 3: return each([&](World& world) { world.attach(id, other); });
        case 4: return each([&](World& world) { world.detach(id); });
        case 5: return each([&](World& world) { world.start_tween(id, slide_of(time)); });
        default:
            with_random_control(unit, [&](const auto& control) { each([&](World& world) { control(world, id); }); });
    }
}

TEST(WorldTime, AnyCuttingOfTimeGivesTheSameStatesAndEvents) {
    std::size_t events = 0;
    EXPECT_TRUE(rc::check([&] {
        const Flicks unit = random_time_unit();
        const Asset asset = random_asset(unit);
        Recorded whole;
        std::vector<SpriteId> ids(whole.events.size());
        for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = whole.world.add(asset, {.user_data = i});
        Recorded cut = whole;
        for (int round = 0; round < 12; ++round) {
            for (auto left = between(0, 5); left > 0; --left) {
                change_time_at_random(std::array{&whole.world, &cut.world}, ids, unit);
            }
            Flicks total{};
            for (auto steps = between(1, 6); steps > 0; --steps) {
                const Flicks dt = unit * between(0, 3) + Flicks{between(1, 2)};
                cut.advance(dt);
                total += dt;
                if (one_in(10)) cut.world = World{cut.world};
            }
            whole.advance(total);
            if (whole.world.dropped_events()) return;
            for (const SpriteId id : ids) {
                RC_ASSERT(whole.world.player(id)->state() == cut.world.player(id)->state());
                RC_ASSERT(whole.world.frame(id) == cut.world.player(id)->frame());
                RC_ASSERT(cut.world.frame(id) == cut.world.player(id)->frame());
                RC_ASSERT(cut.world.finished(id) == cut.world.player(id)->finished());
                RC_ASSERT(whole.world.tweener(id)->save() == cut.world.tweener(id)->save());
                RC_ASSERT(whole.world.frozen_for(id) == cut.world.frozen_for(id));
            }
            RC_ASSERT(whole.events == cut.events);
        }
        events += whole.events[0].size();
    }));
    EXPECT_GT(events, 100);
}

}  // namespace
}  // namespace kineo::test

#include <gtest/gtest.h>

#include <vector>

#include "kineo/world/world.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"
#include "support/tweens.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

/// A pass of "walk" takes 1 s, and so does a lap of "left" and "right".
Asset walker() {
    return asset_of({{"walk", true, 1, {}, {timed(500ms, "l"), timed(500ms, "r")}},
                     {"left", false, 1, "right", {timed(500ms, "l")}},
                     {"right", false, 1, "left", {timed(500ms, "r")}},
                     {"stand", true, 1, {}, {timed(1s)}},
                     {"rattle", true, 1, {}, {timed(500ms, "0123456789")}}});
}

/// Sprites that all play alike, and a player that does too. They are 0.25 s in.
struct Walkers {
    World world;
    SpriteId last;
    Player player{walker()};

    Walkers(int count, const char* clip, const PlayOptions& options = {}) {
        for (int i = 0; i < count; ++i) last = world.add(player.asset(), {.clip = clip, .play = options});
        player.play(clip, options);
        advance(250ms);
    }

    void advance(Duration dt) {
        world.advance(dt);
        player.advance(dt);
        EXPECT_EQ(world.player(last)->state(), player.state());
    }

    /// Of the last sprite, in milliseconds.
    [[nodiscard]] std::vector<std::int64_t> times_of(EventKind kind) const {
        std::vector<std::int64_t> times;
        for (const SpriteEvent& event : world.events()) {
            if (event.sprite == last && event.kind == kind) times.push_back(event.at / 1ms);
        }
        return times;
    }
};

using Times = std::vector<std::int64_t>;

TEST(LongSteps, WithinTheBudgetNothingIsDropped) {
    Walkers walkers{83, "walk"};
    walkers.advance(600s);
    EXPECT_EQ(walkers.world.events().size(), 83 * 1200);
    EXPECT_FALSE(walkers.world.dropped_events());
}

TEST(LongSteps, PastTheBudgetLoopsReportTheirFirstAndLastPasses) {
    Walkers walkers{1000, "walk"};
    walkers.advance(600s);
    EXPECT_TRUE(walkers.world.dropped_events());
    EXPECT_GE(walkers.world.events().size(), World::event_budget);
    EXPECT_LE(walkers.world.events().size(), World::event_budget + 4000);
    EXPECT_EQ(walkers.times_of(EventKind::authored), (Times{250, 598'750, 599'250, 599'750}));
    EXPECT_TRUE(World{walkers.world}.dropped_events());

    walkers.advance(1s);
    EXPECT_EQ(walkers.world.events().size(), 2000);
    EXPECT_FALSE(walkers.world.dropped_events());
}

TEST(LongSteps, SoDoRingsOfClips) {
    Walkers walkers{1000, "left"};
    walkers.advance(400s);
    EXPECT_TRUE(walkers.world.dropped_events());
    EXPECT_LE(walkers.world.events().size(), World::event_budget + 20'000);
    EXPECT_EQ(walkers.times_of(EventKind::authored), (Times{250, 750, 398'250, 398'750, 399'250, 399'750}));
}

TEST(LongSteps, SoDoStepsOfAFewSeconds) {
    Walkers walkers{2000, "rattle"};
    walkers.advance(5s);
    EXPECT_TRUE(walkers.world.dropped_events());
    EXPECT_EQ(walkers.times_of(EventKind::authored).size(), 20);
}

TEST(LongSteps, SoDoStepsOfCenturies) {
    for (const char* clip : {"walk", "left"}) {
        Walkers walkers{1, clip};
        walkers.advance(24h * 365 * 200);
        EXPECT_TRUE(walkers.world.dropped_events());
        const Times times = walkers.times_of(EventKind::authored);
        ASSERT_GE(times.size(), 4);
        EXPECT_LE(times.size(), 8);
        EXPECT_EQ(times.front(), 250);
        EXPECT_EQ(times.back(), 24h * 365 * 200 / 1ms - 250);
    }
}

TEST(LongSteps, WhatHappensOnceIsAlwaysReported) {
    Walkers walkers{1000, "walk", {.repeat = 500}};
    walkers.world.start_tween(walkers.last, move_to(Property::x, 100, 1s), {.repeat = 300});
    walkers.world.start_tween(walkers.last, move_to(Property::y, 100, 7s), {.others = Others::keep, .loop = true});
    walkers.advance(602s);
    EXPECT_TRUE(walkers.world.dropped_events());
    EXPECT_EQ(walkers.times_of(EventKind::finished), Times{499'750});
    EXPECT_EQ(walkers.times_of(EventKind::tween_finished), Times{300'000});
    EXPECT_EQ(walkers.world.properties(walkers.last)->position, (Vec2{100, 0}));
}

TEST(LongSteps, PassesThatFireNothingDropNothing) {
    Walkers walkers{1, "walk"};
    walkers.world.play(walkers.last, "stand");
    EXPECT_EQ(walkers.world.advance(1h).size(), 1);
    EXPECT_FALSE(walkers.world.dropped_events());
    walkers.world.opt_in(walkers.last, {.cycled = true});
    walkers.world.advance(1h);
    EXPECT_TRUE(walkers.world.dropped_events());
}

TEST(LongSteps, TheNextTickFreesTheMemoryAndAllocatesNothing) {
    for (const bool roll_back : {false, true}) {
        Walkers walkers{1000, "left"};
        walkers.advance(500ms);
        const World snapshot = walkers.world;
        const std::ptrdiff_t steady = bytes_in_use();
        walkers.world.advance(400s);
        walkers.world.advance(300s);
        EXPECT_GT(bytes_in_use(), steady);
        if (roll_back) walkers.world = snapshot;

        const std::size_t before = allocations();
        for (int tick = 0; tick < 60; ++tick) walkers.world.advance(1 / 60.F);
        EXPECT_EQ(allocations(), before);
        EXPECT_LT(bytes_in_use(), steady + 10'000);
    }
}

TEST(LongSteps, SteadyStepsPastTheBudgetAllocateNothing) {
    Walkers walkers{11'000, "rattle"};
    walkers.world.advance(500ms);
    const std::size_t before = allocations();
    for (int tick = 0; tick < 3; ++tick) EXPECT_EQ(walkers.world.advance(500ms).size(), 110'000);
    EXPECT_EQ(allocations(), before);
    EXPECT_FALSE(walkers.world.dropped_events());
}

}  // namespace
}  // namespace kineo::test

#include <gtest/gtest.h>

#include "support/allocations.hpp"
#include "support/random_playback.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

Player random_player(Flicks unit) {
    Player player{random_asset(unit)};
    for (std::int64_t controls = between(0, 6); controls > 0; --controls) {
        if (one_in(3)) player.advance(Flicks{between(0, 9 * unit.count())});
        with_random_control(unit, [&](auto control) { control(player); });
    }
    return player;
}

std::vector<std::string> advance_by(Player& player, const std::vector<Flicks>& steps) {
    std::vector<std::string> fired;
    Events events;
    Flicks start{};
    for (const Flicks dt : steps) {
        player.advance(dt, events);
        for (const Event& event : events) fired.push_back(spelled(event, start));
        start += dt;
    }
    return fired;
}

TEST(Exactness, AnyWayOfCuttingTimeGivesTheSameStateAndEvents) {
    EXPECT_TRUE(rc::check([] {
        const Flicks unit = random_time_unit();
        Player whole = random_player(unit);
        Player cut = whole;
        Player unheard = whole;
        std::vector<Flicks> steps;
        Flicks total{};
        for (std::int64_t count = between(1, 12); count > 0; --count) {
            steps.push_back(one_in(2) ? unit * between(0, 3) : Flicks{between(0, 3 * unit.count())});
            total += steps.back();
        }
        // Beyond a thousand passes, one step may report less.
        RC_PRE(std::abs(static_cast<double>(whole.state().clip_speed) * whole.speed()) < 25e6);

        RC_ASSERT(advance_by(cut, steps) == advance_by(whole, {total}));
        unheard.advance(total);
        RC_ASSERT(cut.state() == whole.state());
        RC_ASSERT(unheard.state() == whole.state());
    }));
}

TEST(Exactness, SoDoesCuttingYears) {
    EXPECT_TRUE(rc::check([] {
        Player whole = random_player(random_time_unit());
        Player cut = whole;
        const Flicks first{between(0, Flicks{std::chrono::days{400}}.count())};
        const Flicks second{between(0, Flicks{std::chrono::days{400}}.count())};
        whole.advance(first + second);
        cut.advance(first);
        cut.advance(second);
        RC_ASSERT(cut.state() == whole.state());
    }));
}

TEST(Exactness, AfterEachStepThePlayerShowsTheFrameOfItsState) {
    EXPECT_TRUE(rc::check([] {
        // Some frames then take more flicks than 32 bits hold.
        const Flicks unit = one_in(4) ? Flicks{2s} : random_time_unit();
        Player player = random_player(unit);
        Player restored = player;
        for (int step = 0; step < 60; ++step) {
            player.advance(Flicks{between(0, unit.count())});
            RC_ASSERT(static_cast<bool>(restored.restore(player.state())));
            RC_ASSERT(player.clip() == restored.clip());
            RC_ASSERT(player.frame() == restored.frame());
        }
    }));
}

TEST(Exactness, EveryStateThatArisesCanBeRestored) {
    EXPECT_TRUE(rc::check([] {
        const Flicks unit = random_time_unit();
        Player player = random_player(unit);
        if (one_in(3)) player.rebind(one_in(4) ? Asset{} : random_asset(unit));
        Player other{player.asset()};
        RC_ASSERT(static_cast<bool>(other.restore(player.state())));
        RC_ASSERT(other.state() == player.state());
    }));
}

TEST(Exactness, ASteadyStepAllocatesNothing) {
    Player player{
        asset_of({{"a", false, 1, "b", {timed(30ms, "xy"), timed(20ms)}}, {"b", false, 1, "a", {timed(70ms, "z")}}})};
    player.opt_in({true, true});
    Events events;
    player.advance(1s, events);
    const std::size_t before = allocations();
    std::size_t fired = 0;
    for (int tick = 0; tick < 600; ++tick) {
        player.advance(1 / 60.F, events);
        fired += events.size() + player.pose().parts().size();
    }
    EXPECT_EQ(allocations(), before);
    EXPECT_GT(fired, 600);
}

TEST(Exactness, LeavingAClipWithNoFramesAllocatesNothing) {
    Player player{asset_of({{"empty", false, 1, "b", {}}, {"b", true, 1, {}, {timed(70ms)}}})};
    const std::size_t before = allocations();
    player.advance(10ms);
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(player.clip_name(), "b");
}

}  // namespace
}  // namespace kineo::test

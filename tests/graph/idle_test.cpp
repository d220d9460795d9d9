#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "graph/animator_playback.hpp"
#include "graph/flipbook_target.hpp"
#include "play/playback.hpp"
#include "support/random_playback.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

/// `Player::state` has hashes where the live state has ids.
Flicks idle_time(const Animator& animator, const Player& player) {
    PlayerState live;
    EXPECT_TRUE(detail::restore(player.asset(), live, player.state()));
    return detail::AnimatorPlayback::idle_time(animator, detail::FlipbookTarget{player.asset(), live});
}

std::string random_state_name() { return "state" + std::to_string(between(0, 2)); }

Graph random_graph(Flicks unit) {
    GraphBuilder builder{.parameters = {{"number", ParameterType::integer}, {"trigger", ParameterType::trigger}}};
    if (one_in(2)) builder.parameters[1].expires = unit * between(0, 6);
    builder.parameters.push_back(
        {.name = "view", .type = ParameterType::text, .values = {"0", "1", "2", "3"}, .mirrors = {{"2", "0"}}});
    builder.settle = one_in(2);
    for (int i = 0; i < 3; ++i) {
        GraphState state{"state" + std::to_string(i), "clip" + std::to_string(between(0, 2))};
        if (one_in(3)) state.clip = "clip{view}";
        if (one_in(3)) state.loop = one_in(2);
        if (one_in(4)) state.speed = std::abs(random_speed());
        builder.states.push_back(state);
    }
    for (std::int64_t left = between(1, 6); left > 0; --left) {
        Transition transition{.to = random_state_name(),
                              .when = any_of({When::any_update, When::clip_ended, When::clip_ended, When::requested}),
                              .priority = static_cast<int>(between(0, 1)),
                              .keep_phase = one_in(4),
                              .fade = unit * between(0, 1)};
        if (!one_in(3)) transition.from = random_state_name();
        if (one_in(2)) transition.conditions.push_back({"number", Comparison::equal, static_cast<int>(between(0, 2))});
        if (one_in(3)) transition.conditions.push_back({"trigger", Comparison::equal, !one_in(3)});
        builder.transitions.push_back(transition);
    }
    return *builder.build();
}

TEST(AnimatorIdleTime, SkippingUpdatesForItChangesNothing) {
    std::size_t ticks = 0;
    std::size_t skipped = 0;
    EXPECT_TRUE(rc::check([&] {
        const Flicks unit = random_time_unit();
        struct Sprite {
            Player player;
            Animator animator;
        };
        Sprite every_tick{Player{random_asset(unit)}, Animator{random_graph(unit)}};
        Sprite lazy = every_tick;
        Flicks idle{};
        const auto change_both = [&](const auto& change) {
            change(every_tick);
            change(lazy);
            idle = idle_time(lazy.animator, lazy.player);
        };
        for (int tick = 0; tick < 80; ++tick, ++ticks) {
            const auto number = static_cast<int>(between(0, 2));
            const std::string state = random_state_name();
            switch (between(0, 24)) {
                case 0: change_both([&](Sprite& sprite) { sprite.animator.set("number", number); }); break;
                case 1: change_both([&](Sprite& sprite) { sprite.animator.fire("trigger"); }); break;
                case 2: change_both([&](Sprite& sprite) { sprite.animator.request(state); }); break;
                case 5:
                    change_both([&](Sprite& sprite) { sprite.animator.set("view", std::to_string(number)); });
                    break;
                case 3:
                case 4:
                    with_random_control(unit, [&](const auto& control) {
                        change_both([&](Sprite& sprite) { control(sprite.player); });
                    });
                    break;
                default: break;
            }

            const bool entered = every_tick.animator.update(every_tick.player);
            if (idle > Flicks{}) {
                RC_ASSERT(!entered);
                ++skipped;
            } else {
                RC_ASSERT(lazy.animator.update(lazy.player) == entered);
                idle = idle_time(lazy.animator, lazy.player);
            }
            RC_ASSERT(lazy.animator == every_tick.animator);
            RC_ASSERT(lazy.player.state() == every_tick.player.state());

            const Flicks dt = unit * between(0, one_in(10) ? 30 : 2);
            every_tick.player.advance(dt);
            lazy.player.advance(dt);
            idle -= dt;
        }
    }));
    EXPECT_GT(skipped, ticks / 3);
}

TEST(AnimatorIdleTime, LastsUntilATransitionCanBeTaken) {
    const std::vector frames{timed(100ms), timed(100ms)};
    Player player{asset_of({{.name = "idle", .frames = frames}, {.name = "walk", .frames = frames}})};
    Animator animator{*GraphBuilder{
        .parameters = {{"moving", ParameterType::boolean}},
        .states = {{"idle"}, {"walk", {}, {}, 2}},
        .transitions = {{any_state, "walk", When::any_update, {{"moving"}}}, {"walk", "idle", When::clip_ended}}}
                           .build()};
    EXPECT_EQ(idle_time(animator, player), 0ms);
    animator.update(player);
    EXPECT_EQ(idle_time(animator, player), Flicks::max());

    animator.set("moving", true);
    EXPECT_EQ(idle_time(animator, player), 0ms);
    animator.update(player);
    EXPECT_EQ(idle_time(animator, player), Flicks::max()) << "the transition from any state outranks the clip's end";

    animator.set("moving", false);
    player.advance(30ms);
    EXPECT_EQ(idle_time(animator, player), 70ms);
    player.pause();
    EXPECT_EQ(idle_time(animator, player), Flicks::max());
}

}  // namespace
}  // namespace kineo::test

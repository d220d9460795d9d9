#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <stdexcept>
#include <utility>
#include <vector>

#include "kineo/tween/tweener.hpp"

namespace kineo::test {

inline Tween tween_of(const TweenBuilder& builder) {
    const Result<Tween> tween = builder.build();
    if (!tween) throw std::logic_error{to_string(tween.diagnostics())};
    return *tween;
}

/// From the base to `value`, linearly.
inline Tween move_to(Property property, double value, Duration duration) {
    return tween_of({.keyframes = {{duration, {{property, value}}}}});
}

inline Tween move_by(Property property, double value, Duration duration) {
    return tween_of({.keyframes = {{duration, {{property, value}}}}, .relative = true});
}

// What a target must do, be it a Tweener or a sprite. It has a Tweener's calls, and starts with the default properties.

template <class Target>
void check_shorter_parallel_tween_ends_without_a_jump(Target& target) {
    target.start(move_to(Property::x, 400, 4.0), {});
    target.start(move_to(Property::alpha, 0.5, 1.0), {.others = Others::keep});
    for (int step = 1; step <= 40; ++step) {
        target.advance(0.1);
        EXPECT_NEAR(target.properties().position.x, 10 * step, 1e-3);
        EXPECT_NEAR(target.properties().alpha, std::max(0.5, 1 - 0.05 * step), 1e-6);
    }
}

template <class Target>
void check_entrance_keeps_position_and_scale(Target& target) {
    target.set_properties({.position = {300, -20}, .scale = {1.5F, 2}});
    target.start(tween_of({.keyframes = {{0.0, {{Property::alpha, 0}, {Property::y, 50}}},
                                         {1.0, {{Property::alpha, 1}, {Property::y, 0}}}},
                           .relative = true}),
                 {});
    EXPECT_EQ(target.properties(), (Properties{.position = {300, 30}, .scale = {1.5F, 2}, .alpha = 0}));
    target.advance(1.0);
    EXPECT_EQ(target.properties(), (Properties{.position = {300, -20}, .scale = {1.5F, 2}}));
}

template <class Target>
void check_relative_move_twice_goes_twice_as_far(Target& target) {
    const Tween step = move_by(Property::x, 100, 0.5);
    for (const float expected : {100.F, 200.F}) {
        target.start(step, {});
        target.advance(0.5);
        EXPECT_EQ(target.properties().position.x, expected);
    }
}

template <class Target>
void check_pop_leaves_a_fade_running(Target& target) {
    target.start(move_to(Property::alpha, 0, 1.0), {});
    target.advance(0.5);
    target.start(move_by(Property::scale_x, 2, 0.1), {.ping_pong = true});
    target.advance(0.1);
    EXPECT_NEAR(target.properties().alpha, 0.4, 1e-6);
    EXPECT_EQ(target.properties().scale.x, 2);
    target.advance(0.4);
    EXPECT_EQ(target.properties(), (Properties{.alpha = 0}));
}

/// Each of these comes back to where it began.
template <class Target>
void check_restarts_neither_jump_nor_drift(Target& target) {
    using enum Property;
    const std::vector<std::pair<Tween, TweenOptions>> round_trips{
        {tween_of({.keyframes = {{0.2, {{y, -40}}, {Curve::quadratic, Easing::out}},
                                 {0.5, {{y, 0}}, {Curve::bounce, Easing::out}}},
                   .relative = true}),
         {}},
        {tween_of({.keyframes = {{0.0, {{y, 0}}}, {0.2, {{y, -40}}}, {0.5, {{y, 0}}}}, .relative = true}),
         {.repeat = 2}},
        {tween_of({.keyframes = {{0.2, {{scale_x, 1.5}}}, {0.5, {{scale_x, 1}}}}, .relative = true}), {}},
        {move_by(y, -40, 0.25), {.ping_pong = true}},
        {move_to(scale_x, 1.5, 0.25), {.ping_pong = true}}};
    const Properties rest{.position = {0, 7}, .scale = {3, 1}};
    target.set_properties(rest);
    for (const auto& [tween, options] : round_trips) {
        for (const double gap : {0.2, 0.2, 0.01, 0.0, 0.37, 0.49, 0.7, 0.11}) {
            const Properties before = target.properties();
            target.start(tween, options);
            EXPECT_NEAR(target.properties().position.y, before.position.y, 1e-4);
            EXPECT_NEAR(target.properties().scale.x, before.scale.x, 1e-5);
            target.advance(gap);
        }
        EXPECT_NE(target.properties(), rest);
        target.advance(1.0);
        EXPECT_EQ(target.properties(), rest);
    }
}

template <class Target>
void check_interrupting_move_sets_out_from_the_present(Target& target) {
    const auto expect_x_after = [&](Duration dt, float x) {
        target.advance(dt);
        EXPECT_NEAR(target.properties().position.x, x, 1e-4);
    };
    const Tween step = move_by(Property::x, 100, 1.0);
    target.start(step, {});
    expect_x_after(0.5, 50);
    target.start(step, {});
    expect_x_after(0.5, 125);
    expect_x_after(0.5, 200);

    target.start(step, {});
    expect_x_after(0.5, 250);
    target.start(move_to(Property::x, 50, 0.2), {});
    expect_x_after(0.1, 150);
    expect_x_after(0.2, 50);
    expect_x_after(1.0, 50);

    target.start(step, {.loop = true});
    expect_x_after(1.5, 100);
    target.start(step, {.loop = true});
    expect_x_after(0.5, 125);
    expect_x_after(0.75, 75);
}

}  // namespace kineo::test

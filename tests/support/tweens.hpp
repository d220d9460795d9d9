#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <stdexcept>

#include "kineo/play/tweener.hpp"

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

}  // namespace kineo::test

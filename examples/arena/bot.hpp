#pragma once

#include <algorithm>

#include "game.hpp"

namespace arena {

/// Plays the game, for the tests and the movie: it goes for the nearest monster, or else for what they dropped.
inline Input bot(const Game& game) {
    const kineo::World& world = game.world;
    const auto way_to = [&, from = world.position(game.hero())](kineo::SpriteId sprite) {
        return world.position(sprite) - from;
    };
    const auto squared = [](kineo::Vec2 v) { return v.x * v.x + v.y * v.y; };

    std::vector<kineo::SpriteId> goals = game.all(Role::monster);
    const bool fighting = !goals.empty();
    if (goals.empty()) goals = game.all(Role::heart);
    if (goals.empty()) goals = game.all(Role::prize);
    if (goals.empty()) return {};

    const kineo::Vec2 way =
        way_to(std::ranges::min(goals, {}, [&](kineo::SpriteId goal) { return squared(way_to(goal)); }));
    const auto tick = world.clock() / tick_time;
    const bool in_reach = fighting && squared(way) < 24 * 24;
    Input input{.move = way, .attack = in_reach && tick % 50 < 25};  // It hesitates, and so gets hurt too.
    if (squared(way) < (in_reach ? 16.F * 16 : 2.F * 2)) input.move = {};
    if (fighting && tick == 120) input.click = world.placed(goals.back()).bounds().center();
    return input;
}

}  // namespace arena

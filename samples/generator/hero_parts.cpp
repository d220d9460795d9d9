#include "hero_parts.hpp"

#include <cmath>

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a std::function owns.
namespace samples::hero {
namespace {

Ramp on(Side side, const Ramp& ramp) { return side == Side::near ? ramp : shaded(ramp); }

std::vector<Marking> eye(Face face, float x, float width) {
    const auto dots = [x](float left, float top, float right, float bottom) {
        return box({x + left, top}, {x + right, bottom});
    };
    switch (face) {
        case Face::blink: return {{dots(0, -9, width, -8), flat(ink)}};
        case Face::wince:
            return {
                {dots(0, -12, 1, -11) | dots(1, -11, 2, -10) | dots(0, -10, 3, -9) | dots(0, -9, 1, -8), flat(ink)}};
        case Face::fierce:
            return {{dots(0, -11, width, -8) | dots(width > 2 ? -1 : 1, -12, width > 2 ? 1 : 3, -11), flat(ink)},
                    {dots(width - 1, -10, width, -9), flat(kineo::white)}};
        case Face::calm: break;
    }
    return {{dots(0, -13, width, -8), flat(ink)},
            {dots(width - 1, -12, width, -10), flat(kineo::white)},
            {dots(1, -9, width, -8), flat(teal.shadow)}};
}

}  // namespace

Piece head(Face face) {
    const Sdf skull = ellipse({1, -9}, {11, 9});
    const Sdf muzzle = stroke({{{7, -5}, 4}, {{14.5F, -6}, 2}});
    const Sdf cheek = polygon({{-8, -11}, {-14.5F, -7}, {-11, -5.5F}, {-13, -2.5F}, {-3, -0.5F}});
    const Sdf bib = polygon({{-16, -7}, {-7, -8}, {-2, -7}, {2, -5.5F}, {7, -6}, {18, -6}, {18, 2}, {-16, 2}});
    const bool shouts = face == Face::fierce || face == Face::wince;
    const Sdf mouth = shouts ? box({7, -4}, {11, -2}) : box({7, -4}, {11, -3}) | box({6, -5}, {7, -4});

    Piece piece{
        skull | muzzle | cheek,
        fur,
        {{bib, cream}, {box({-3, -7}, {0, -6}), blush}, {box({14, -9}, {18, -6}), flat(ink)}, {mouth, flat(fur.line)}}};
    for (const Marking& marking : eye(face, 0, 3)) piece.markings.push_back(marking);
    for (const Marking& marking : eye(face, 8, 2)) piece.markings.push_back(marking);
    return piece;
}

Piece ear(Side side) {
    const Sdf hollow = polygon({{-2.2F, 1}, {0, -7.5F}, {2.8F, 1}});
    return {polygon({{-5, 4}, {-4.6F, -4}, {-0.5F, -13.5F}, {4, -5}, {5.5F, 4}}),
            on(side, fur),
            {{hollow, on(side, cream)}, {box({-9, -20}, {9, -8}), on(side, leather)}},
            1.4F};
}

Piece torso() {
    return {ellipse({0, -8}, {6.5F, 6.5F}) | polygon({{-5.5F, -6}, {5.5F, -6}, {7.5F, 2}, {-7.5F, 2}}),
            indigo,
            {{box({-9, -4}, {9, -2}), leather}, {box({1, -4}, {4, -2}), gold}, {box({-9, 1}, {9, 3}), gold}}};
}

Piece collar() {
    return {
        stroke({{{-6, -1}, 2.4F}, {{0, 1}, 2.4F}, {{6, 0}, 2}}), teal, {{circle({4, 1}, 1.5F), flat(gold.base)}}, 1.3F};
}

Piece cape(float wave) {
    const auto ripple = [wave](float x, float y) { return Vec2{x, y + std::sin(radians(wave + x * 17)) * x * 0.085F}; };
    return {polygon({ripple(0, -2),
                     ripple(-6, -3),
                     ripple(-11, -3.5F),
                     ripple(-16, -4),
                     ripple(-23, -4.5F),
                     ripple(-19.5F, 0),
                     ripple(-22, 5),
                     ripple(-16, 5.5F),
                     ripple(-11, 5.5F),
                     ripple(-6, 5),
                     {0, 4}}),
            teal,
            {{stroke({{ripple(-6, 1), 0.3F}, {ripple(-13, 0.5F), 0.6F}, {ripple(-20, 0), 0.9F}}), shaded(teal)}}};
}

Piece tail(float curl) {
    const Vec2 tip{-25 + curl, -10 - curl * 0.6F};
    const Vec2 belly{-15 + curl * 0.2F, -1 - curl * 0.2F};
    const Sdf white_end = circle(tip, 7) | stroke({{tip, 4}, {belly + Vec2{1, -2}, 0}}) |
                          stroke({{tip + Vec2{0, 4}, 4}, {belly + Vec2{-1, 2.5F}, 0}});
    return {stroke({{{0, 0}, 2},
                    {{-6, 1.5F}, 3.6F},
                    {{-11, 1.4F}, 5.4F},
                    {belly, 6.2F},
                    {(belly + tip) * 0.5F + Vec2{-1.4F, 0.8F}, 4.8F},
                    {tip, 0.8F}}),
            fur,
            {{white_end, cream}},
            3};
}

Piece leg(Side side, Vec2 joint, Vec2 end) {
    return {stroke({{{0, 0}, 3}, {joint, 2.4F}, {end, 2}}), on(side, fur), {}, 1.4F};
}

Piece arm(Side side, Vec2 joint, Vec2 end) {
    return {stroke({{{0, 0}, 2.8F}, {joint, 2.1F}, {end, 2}}),
            on(side, fur),
            {{circle({0, -0.5F}, 3.8F), on(side, steel)}},
            1.3F};
}

Piece boot(Side side) {
    const Sdf foot = (box({-3, -3}, {2, 2}) | ellipse({2, 1.5F}, {3.6F, 2.8F})) & box({-9, -9}, {9, 2});
    return {foot, on(side, leather), {}, 1};
}

Piece paw() { return {circle({0, 0}, 2.6F), cream, {}, 1}; }

Piece blade() {
    return {polygon({{3, -2}, {19, -2}, {24, 0}, {19, 2}, {3, 2}}),
            {steel.line, steel.base, steel.base, steel.base},
            {{box({0, -1}, {25, 0.4F}), flat(steel.light)}, {box({0, 0.4F}, {25, 3}), flat(steel.shadow)}}};
}

Piece hilt() {
    return {stroke({{{3.8F, -3.6F}, 1.2F}, {{3.8F, 3.6F}, 1.2F}}) | box({-4, -1}, {4, 1}) | circle({-4, 0}, 1.6F),
            gold,
            {},
            1};
}

Piece slash(float from, float to, float width) {
    constexpr int steps = 24;
    const auto crescent = [=](float thickness) {
        std::vector<Vec2> corners;
        for (int step = -steps; step <= steps; ++step) {
            const float t = static_cast<float>(std::abs(step)) / steps;
            const float angle = radians(std::lerp(from, to, t));
            const float inset = step < 0 ? thickness * t * (0.25F + 0.75F * t) : 0;
            corners.push_back({std::cos(angle) * (41 - inset), std::sin(angle) * (38 - inset)});
        }
        return polygon(corners);
    };
    return {crescent(width), flat(gleam.shadow), {{crescent(width * 0.55F), flat(gleam.base)}}, 0, gleam.line};
}

}  // namespace samples::hero
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

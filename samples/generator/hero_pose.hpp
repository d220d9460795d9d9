#pragma once

#include "hero_parts.hpp"

namespace samples::hero {

struct Foot {
    Vec2 ankle{};
    float tilt = 0;
};

struct Slash {
    float from = 0;
    float to = 0;
    float width = 0;
};

/// Hips and ankles are measured from the ground between the feet, paws from their shoulder. Angles are degrees.
struct Pose {
    Vec2 hips{0, -14};
    float lean = 0;
    Vec2 nod{};
    Face face = Face::calm;
    float ears = 0;
    Foot near_foot{{-5, -3}};
    Foot far_foot{{5, -3}};
    Vec2 near_paw{-3, 8};
    Vec2 far_paw{9, 5};
    float sword = -45;
    float cape = -12;
    float wave = 0;
    float tail = 0;
    float curl = 0;
    Slash cut{};
};

/// Where two equal bones from the origin to `end` meet. `side` is 1 for an elbow and -1 for a knee.
[[nodiscard]] Vec2 bend(Vec2 end, float bone, float side);

/// Two steps take 360 degrees of `phase`.
[[nodiscard]] Pose walking(float phase);

/// The pose `t` of the way from `a` to `b`, with the face of `a`.
[[nodiscard]] Pose mix(const Pose& a, const Pose& b, float t);

}  // namespace samples::hero

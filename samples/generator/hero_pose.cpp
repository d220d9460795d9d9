#include "hero_pose.hpp"

#include <algorithm>
#include <cmath>

namespace samples::hero {
namespace {

/// The foot lands ahead at phase 0, slides back along the ground until 180, and swings forward.
Foot stride(float phase, float hip) {
    const float lift = std::max(0.F, -sine(phase));
    return {{hip + 6.5F * cosine(phase), -3 - 4 * lift}, lift * 25 * (0.6F - cosine(phase))};
}

}  // namespace

Vec2 bend(Vec2 end, float bone, float side) {
    const float reach = length(end);
    const float bulge = std::sqrt(std::max(0.F, bone * bone - reach * reach / 4));
    return end * 0.5F + Vec2{-end.y, end.x} * (side * bulge / reach);
}

Pose walking(float phase) {
    return {.hips = {1, -14 + 1.2F * cosine(2 * phase - 45)},
            .lean = 4,
            .ears = -4 + 4 * sine(2 * phase),
            .near_foot = stride(phase, -1),
            .far_foot = stride(phase + 180, 2),
            .near_paw = {-1 - 5 * cosine(phase), 7.5F},
            .far_paw = {8.5F + 1.5F * cosine(phase), 5.5F - cosine(phase)},
            .cape = 2,
            .wave = phase * 2,
            .tail = -4 + 5 * sine(2 * phase - 45),
            .curl = -1 + 2 * sine(2 * phase - 120)};
}

Pose mix(const Pose& a, const Pose& b, float t) {
    const auto at = [t](auto from, auto to) { return from + (to - from) * t; };
    const auto foot = [&](const Foot& from, const Foot& to) {
        return Foot{at(from.ankle, to.ankle), at(from.tilt, to.tilt)};
    };
    return {.hips = at(a.hips, b.hips),
            .lean = at(a.lean, b.lean),
            .nod = at(a.nod, b.nod),
            .face = a.face,
            .ears = at(a.ears, b.ears),
            .near_foot = foot(a.near_foot, b.near_foot),
            .far_foot = foot(a.far_foot, b.far_foot),
            .near_paw = at(a.near_paw, b.near_paw),
            .far_paw = at(a.far_paw, b.far_paw),
            .sword = at(a.sword, b.sword),
            .cape = at(a.cape, b.cape),
            .wave = at(a.wave, b.wave),
            .tail = at(a.tail, b.tail),
            .curl = at(a.curl, b.curl),
            .cut = {at(a.cut.from, b.cut.from), at(a.cut.to, b.cut.to), at(a.cut.width, b.cut.width)}};
}

}  // namespace samples::hero

#pragma once

#include <algorithm>
#include <optional>

#include "kineo/model/bones.hpp"
#include "skeleton/solve/vectors.hpp"

// The geometry of IK.
namespace kineo::detail::solving {

inline constexpr float ik_epsilon = 0.0001F;

[[nodiscard]] inline bool singular_for_ik(const Affine& m) { return std::abs(determinant(m)) <= ik_epsilon; }

/// The vector from a bone to a point, in the space of the bone's parent.
[[nodiscard]] inline Vec2 offset_in_parent(const Affine& parent, const BoneTransform& bone, Vec2 point) {
    if (singular_for_ik(parent)) return {};
    return in_axes(parent, point - origin(parent)) - Vec2{bone.x, bone.y};
}

/// Where an arm's tip should go, from its shoulder.
struct ArmGoal {
    Vec2 offset;
    float squared_distance;
};

/// Draws the target in, so that an arm of this reach straightens gradually. Once it is straight the distance is exactly
/// the reach, since a rounding error there would show as a bend.
[[nodiscard]] inline ArmGoal softened(Vec2 offset, float reach, float softness) {
    const ArmGoal unchanged{offset, dot(offset, offset)};
    if (softness == 0) return unchanged;
    const float distance = length(offset);
    const float excess = distance - reach + softness;
    if (excess <= 0 || distance == 0) return unchanged;
    const float slack = std::max(0.F, 1 - excess / (2 * softness));
    const float shortened = reach - softness * slack * slack;
    return {offset * (shortened / distance), shortened * shortened};
}

/// Two bones, in a space where the upper lies along +X. As the elbow bends, the tip runs round an ellipse.
struct Arm {
    float upper;  ///< The distance to the elbow.
    Vec2 radii;   ///< The lower bone's length when it lies along the upper, and across it.

    /// `bend` is the cosine and sine of the elbow's angle.
    [[nodiscard]] Vec2 tip(Vec2 bend) const { return {upper + radii.x * bend.x, radii.y * bend.y}; }
    [[nodiscard]] float squared_reach(Vec2 bend) const { return dot(tip(bend), tip(bend)); }

    /// For equal radii. It is beyond -1..1 if the distance is out of reach.
    [[nodiscard]] float cosine_to_reach(float squared_distance) const {
        if (radii.x == 0) return squared_distance >= upper * upper ? 1.F : -1.F;
        const float reach = upper + radii.x;
        return 1 + (squared_distance - reach * reach) / (2 * upper * radii.x);
    }

    /// For unequal radii: the tip at that distance, with y not negative.
    [[nodiscard]] std::optional<Vec2> tip_at(float squared_distance) const {
        const float xx = radii.x * radii.x;
        const float yy = radii.y * radii.y;
        const float square = yy - xx;
        const float half_linear = yy * upper;
        const float constant = yy * upper * upper + xx * (squared_distance - yy);
        const float discriminant = half_linear * half_linear - square * constant;
        if (discriminant < 0) return std::nullopt;
        const float q = half_linear + std::sqrt(discriminant);
        const float x = std::abs(q / square) < std::abs(constant / q) ? q / square : constant / q;
        if (!(x * x <= squared_distance)) return std::nullopt;
        return Vec2{x, std::sqrt(squared_distance - x * x)};
    }

    /// For unequal radii: the bend that comes closest to a distance that is out of reach.
    [[nodiscard]] Vec2 closest_bend(float squared_distance) const {
        Vec2 nearest{-1, 0};
        Vec2 farthest{1, 0};
        const float cosine = radii.x * upper / (radii.y * radii.y - radii.x * radii.x);
        if (std::abs(cosine) <= 1) {
            const Vec2 extreme{cosine, portable::sine_of(cosine)};
            if (squared_reach(extreme) < squared_reach(nearest)) nearest = extreme;
            if (squared_reach(extreme) > squared_reach(farthest)) farthest = extreme;
        }
        return squared_distance <= (squared_reach(nearest) + squared_reach(farthest)) / 2 ? nearest : farthest;
    }
};

}  // namespace kineo::detail::solving

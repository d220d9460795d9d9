#pragma once

#include <algorithm>
#include <array>

#include "kineo/model/constraints.hpp"
#include "skeleton/solve/vectors.hpp"

// What the two forms of transform constraint share.
namespace kineo::detail::solving {

inline constexpr std::array all_properties{BoneProperty::rotation, BoneProperty::x,       BoneProperty::y,
                                           BoneProperty::scale_x,  BoneProperty::scale_y, BoneProperty::shear_y};

[[nodiscard]] constexpr float BoneTransform::* member(BoneProperty property) {
    constexpr std::array members{&BoneTransform::rotation, &BoneTransform::x,       &BoneTransform::y,
                                 &BoneTransform::scale_x,  &BoneTransform::scale_y, &BoneTransform::shear_y};
    return members[static_cast<std::size_t>(property)];
}

[[nodiscard]] constexpr float mix_of(const ConstraintValues& values, BoneProperty property) {
    const std::array mixes{values.mix_rotation, values.mix_x,       values.mix_y,
                           values.mix_scale_x,  values.mix_scale_y, values.mix_shear_y};
    return mixes[static_cast<std::size_t>(property)];
}

[[nodiscard]] inline bool has_any_mix(const ConstraintValues& values) {
    return std::ranges::any_of(all_properties, [&](BoneProperty property) { return mix_of(values, property) != 0; });
}

[[nodiscard]] constexpr bool is_scale(BoneProperty property) {
    return property == BoneProperty::scale_x || property == BoneProperty::scale_y;
}

/// Moves a world axis's length towards `wanted`, or if additive towards its product with that.
[[nodiscard]] inline Vec2 resized(Vec2 axis, float wanted, float weight, bool additive) {
    if (additive) return axis * mix(1, wanted, weight);
    const float size = length(axis);
    return size == 0 ? axis : axis * (mix(size, wanted, weight) / size);
}

/// The angle from the X axis to the Y axis, not wrapped.
[[nodiscard]] inline float axis_spread(const Affine& m) { return angle_of(y_axis(m)) - angle_of(x_axis(m)); }

inline void turn_y_axis(Affine& m, float radians) { set_y_axis(m, rotated(y_axis(m), direction(radians))); }

}  // namespace kineo::detail::solving

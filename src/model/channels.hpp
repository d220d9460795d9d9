#pragma once

#include <array>
#include <cstddef>

#include "kineo/model/constraints.hpp"
#include "kineo/model/timelines.hpp"

// Which member each `Channel` stands for.
namespace kineo::detail {

[[nodiscard]] constexpr bool is_bone_number(Channel channel) { return channel <= Channel::shear_y; }
[[nodiscard]] constexpr bool is_scale(Channel c) { return c == Channel::scale_x || c == Channel::scale_y; }
[[nodiscard]] constexpr bool is_color(Channel c) { return c >= Channel::red && c <= Channel::add_alpha; }
[[nodiscard]] constexpr bool is_dark(Channel c) { return c >= Channel::dark_red && c <= Channel::dark_blue; }
[[nodiscard]] constexpr bool is_constraint_number(Channel c) { return c >= Channel::mix && c <= Channel::time; }

/// Whether its keys have a `value`, and not an `item`.
[[nodiscard]] constexpr bool is_number(Channel channel) {
    return is_bone_number(channel) || is_color(channel) || is_constraint_number(channel);
}

[[nodiscard]] constexpr std::size_t channels_between(Channel first, Channel channel) {
    return static_cast<std::size_t>(channel) - static_cast<std::size_t>(first);
}

inline constexpr std::array bone_numbers{&BoneTransform::x,       &BoneTransform::y,       &BoneTransform::rotation,
                                         &BoneTransform::scale_x, &BoneTransform::scale_y, &BoneTransform::shear_x,
                                         &BoneTransform::shear_y};

inline constexpr std::array constraint_numbers{
    &ConstraintValues::mix,         &ConstraintValues::softness,    &ConstraintValues::mix_rotation,
    &ConstraintValues::mix_x,       &ConstraintValues::mix_y,       &ConstraintValues::mix_scale_x,
    &ConstraintValues::mix_scale_y, &ConstraintValues::mix_shear_y, &ConstraintValues::position,
    &ConstraintValues::spacing,     &ConstraintValues::inertia,     &ConstraintValues::strength,
    &ConstraintValues::damping,     &ConstraintValues::mass,        &ConstraintValues::wind,
    &ConstraintValues::gravity,     &ConstraintValues::time};
static_assert(constraint_numbers.size() == channels_between(Channel::mix, Channel::time) + 1);

[[nodiscard]] constexpr float member(const BoneTransform& bone, Channel channel) {
    return bone.*bone_numbers[channels_between(Channel::x, channel)];
}

[[nodiscard]] constexpr float& member(ConstraintValues& values, Channel channel) {
    return values.*constraint_numbers[channels_between(Channel::mix, channel)];
}

[[nodiscard]] constexpr float& member(SlotColors& colors, Channel channel) {
    if (channel <= Channel::alpha) return colors.light[channels_between(Channel::red, channel)];
    if (is_dark(channel)) return colors.dark[channels_between(Channel::dark_red, channel)];
    return colors.add[channels_between(Channel::add_red, channel)];
}

/// How many straight pieces stand for a Bézier.
inline constexpr std::size_t bezier_chords = 10;

}  // namespace kineo::detail

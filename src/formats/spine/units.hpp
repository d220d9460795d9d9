#pragma once

#include <array>
#include <numbers>

#include "kineo/model/constraints.hpp"
#include "kineo/model/timelines.hpp"

// A file's space has Y up, and its angles are degrees, counter-clockwise. These factors take its values to kineo's.
namespace kineo::detail::spine {

inline constexpr float y_unit = -1;
inline constexpr float angle_unit = -std::numbers::pi_v<float> / 180;

[[nodiscard]] constexpr float unit_of(Channel channel) {
    if (channel == Channel::rotation || channel == Channel::shear_x || channel == Channel::shear_y) return angle_unit;
    return channel == Channel::y ? y_unit : 1;
}

[[nodiscard]] constexpr float unit_of(BoneProperty property) {
    if (property == BoneProperty::rotation || property == BoneProperty::shear_y) return angle_unit;
    return property == BoneProperty::y ? y_unit : 1;
}

[[nodiscard]] constexpr BoneTransform to_kineo(const BoneTransform& t) {
    return {t.x,       t.y * y_unit,           t.rotation * angle_unit, t.scale_x,
            t.scale_y, t.shear_x * angle_unit, t.shear_y * angle_unit};
}

[[nodiscard]] constexpr std::array<float, 4> fractions_of(Color color) {
    const auto fraction = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return {fraction(color.r), fraction(color.g), fraction(color.b), fraction(color.a)};
}

}  // namespace kineo::detail::spine

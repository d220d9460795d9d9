#pragma once

#include <cmath>
#include <numbers>
#include <span>

#include "kineo/skeleton/local_pose.hpp"

// How each kind of value moves towards another. At a weight of 1 the result is exactly the other.
namespace kineo::detail {

[[nodiscard]] inline float mix_number(float from, float to, float weight) {
    return weight == 1 ? to : from + (to - from) * weight;
}

/// Adds whole turns to land within half a turn of 0. A half turn goes clockwise, whichever way rounding took it.
[[nodiscard]] inline float short_way(float angle) {
    if (std::abs(angle) < 3.14F) return angle;
    constexpr double turn = 2 * std::numbers::pi;
    return static_cast<float>(angle - turn * std::ceil(angle / turn - 0.500'000'5));
}

[[nodiscard]] inline float mix_rotation(float from, float to, float weight) {
    return weight == 1 ? to : from + short_way(to - from) * weight;
}

/// A flip happens at once, not by passing through 0.
[[nodiscard]] inline float mix_scale(float from, float to, float weight) {
    const float size = mix_number(std::abs(from), std::abs(to), weight);
    return to == 0 ? 0 : size * std::copysign(1.0F, to);
}

/// The attachment's values, noted as set.
AttachmentValues& keyed_values(LocalPose& pose, AttachmentId attachment);
/// The attachment's own deform, which starts as zeros. Valid until another is asked for.
[[nodiscard]] std::span<float> keyed_deform(LocalPose& pose, AttachmentId attachment);

[[nodiscard]] inline AttachmentId worn_attachment(const Outfit& outfit, PlaceholderId placeholder) {
    if (placeholder == PlaceholderId::none) return AttachmentId::none;
    return outfit.attachments[static_cast<std::uint32_t>(placeholder)];
}

}  // namespace kineo::detail

#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

#include "kineo/model/properties.hpp"

// What tweens write. It is in a header so that a `Tweener` is a plain value.
namespace kineo::detail {

/// The numbers that only a `TweenChain` writes. Their tracks are numbered on from the last `Property`.
enum class Extra : std::uint8_t {
    // Added to the first five properties.
    shake_x,
    shake_y,
    shake_scale_x,
    shake_scale_y,
    shake_rotation,
    // Members of a sprite's `Placement`.
    added_red,
    added_green,
    added_blue,
    position_x,
    position_y,
    tint_red,
    tint_green,
    tint_blue,
    tint_alpha,
    width,
    height,
};

inline constexpr std::size_t extra_count = static_cast<std::size_t>(Extra::height) + 1;
inline constexpr std::size_t shake_count = static_cast<std::size_t>(Extra::shake_rotation) + 1;
inline constexpr std::size_t value_count = property_count + extra_count;

/// Properties and extras.
using PropertySet = std::bitset<value_count>;

[[nodiscard]] constexpr Property as_property(Extra extra, std::size_t after = 0) {
    return static_cast<Property>(property_count + static_cast<std::size_t>(extra) + after);
}

/// From `first` to `last`, inclusive.
[[nodiscard]] constexpr PropertySet extras_between(Extra first, Extra last) {
    return (2ULL << static_cast<unsigned>(as_property(last))) - (1ULL << static_cast<unsigned>(as_property(first)));
}

inline constexpr PropertySet all_extras = extras_between(Extra::shake_x, Extra::height);
/// Shakes and flashes. They are at their base whenever no run is playing them, even one that was cancelled.
inline constexpr PropertySet temporary_extras = extras_between(Extra::shake_x, Extra::added_blue);

struct TweenValues {
    Properties properties{};  ///< Without shakes.
    std::array<float, extra_count> extras{};

    [[nodiscard]] float& operator[](Property property) {
        const auto id = static_cast<std::size_t>(property);
        return id < property_count ? properties[property] : extras[id - property_count];
    }
    [[nodiscard]] float operator[](Property property) const {
        const auto id = static_cast<std::size_t>(property);
        return id < property_count ? properties[property] : extras[id - property_count];
    }
    [[nodiscard]] float& operator[](Extra extra) { return extras[static_cast<std::size_t>(extra)]; }
    [[nodiscard]] float operator[](Extra extra) const { return extras[static_cast<std::size_t>(extra)]; }

    /// With its shake.
    [[nodiscard]] float shown(Property property) const;
    [[nodiscard]] Properties shown() const;
};

}  // namespace kineo::detail

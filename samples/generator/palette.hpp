#pragma once

#include <cstdint>

#include "kineo/model/color.hpp"

namespace samples {

using kineo::Color;

constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)};
}

/// The tones of one material. Shadows lean to violet and lights to yellow.
struct Ramp {
    Color line{};  ///< Its outline where it overlaps something else.
    Color shadow{};
    Color base{};
    Color light{};
};

constexpr Ramp flat(Color color) { return {color, color, color, color}; }

/// The material as it looks on the far side of a body.
constexpr Ramp shaded(const Ramp& ramp) { return {ramp.line, ramp.shadow, ramp.shadow, ramp.base}; }

inline constexpr Color ink = rgb(0x2A1B33);

inline constexpr Ramp fur{rgb(0x6B2632), rgb(0xCB512B), rgb(0xF2832F), rgb(0xFFB454)};
inline constexpr Ramp cream{rgb(0x6B2632), rgb(0xE8BE9E), rgb(0xFFF1D6), rgb(0xFFFBF0)};
inline constexpr Ramp leather{ink, rgb(0x66394A), rgb(0x94564A), rgb(0xC08058)};
inline constexpr Ramp teal{rgb(0x1B3350), rgb(0x1B7484), rgb(0x25ACA0), rgb(0x74E0B8)};
inline constexpr Ramp indigo{ink, rgb(0x41408C), rgb(0x5868C4), rgb(0x84A0EC)};
inline constexpr Ramp steel{rgb(0x33305C), rgb(0x8C9AC8), rgb(0xD0DDF2), rgb(0xFFFFFF)};
inline constexpr Ramp gold{rgb(0x6B2632), rgb(0xD9862B), rgb(0xFFC93C), rgb(0xFFF3A0)};
inline constexpr Ramp jelly{rgb(0x1B3350), rgb(0x2C9C62), rgb(0x62D25C), rgb(0xBDF27C)};
inline constexpr Ramp blush = flat(rgb(0xF58A8C));
inline constexpr Ramp gleam{rgb(0x3E9AE0), rgb(0x8CDCFF), rgb(0xF0FCFF), rgb(0xF0FCFF)};

}  // namespace samples

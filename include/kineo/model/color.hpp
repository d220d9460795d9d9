#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kineo {

/// Straight (not premultiplied) RGBA.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    /// Reads "#RRGGBB" or "#RRGGBBAA".
    [[nodiscard]] static std::optional<Color> parse(std::string_view text);
    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color transparent{0, 0, 0, 0};

/// Maps straight RGBA in 0..1 to texel × mul + add, which is clamped when drawn. In a product the right factor acts
/// first.
struct ColorTransform {
    std::array<float, 4> mul{1, 1, 1, 1};
    std::array<float, 4> add{};

    friend constexpr bool operator==(const ColorTransform&, const ColorTransform&) = default;

    friend constexpr ColorTransform operator*(const ColorTransform& outer, const ColorTransform& inner) {
        ColorTransform both;
        for (std::size_t i = 0; i < 4; ++i) {
            both.mul[i] = outer.mul[i] * inner.mul[i];
            both.add[i] = outer.mul[i] * inner.add[i] + outer.add[i];
        }
        return both;
    }
};

/// How a picture combines with what is under it.
enum class Blend : std::uint8_t {
    normal,
    add,
    subtract,
    multiply,
    screen,
    darken,
    lighten,
    difference,
    invert,
    overlay,
    hardlight,
    erase,  ///< Cuts its shape out of the isolated group or layer around it; draws nothing outside one.
    alpha,  ///< Fades the isolated group around it by its own alpha; draws nothing outside one.
};

/// The enumerator's name, such as "multiply".
[[nodiscard]] std::string_view to_string(Blend blend);
/// Reads what `to_string` writes; nothing for any other text.
[[nodiscard]] std::optional<Blend> parse_blend(std::string_view name);

/// A colour transform, then a blend. In a product the inner blend wins, unless it is normal.
struct Paint {
    ColorTransform color{};
    Blend blend = Blend::normal;

    friend constexpr bool operator==(const Paint&, const Paint&) = default;

    friend constexpr Paint operator*(const Paint& outer, const Paint& inner) {
        return {outer.color * inner.color, inner.blend == Blend::normal ? outer.blend : inner.blend};
    }
};

}  // namespace kineo

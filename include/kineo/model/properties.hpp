#pragma once

#include <cstddef>
#include <cstdint>

#include "kineo/model/geometry.hpp"

namespace kineo {

/// Pixel effects on a placed sprite. Each is off at its defaults, and they apply in the order written here. Lengths are
/// transformed by the camera, but not by the sprite's own transform.
struct Effects {
    float gamma = 1;
    float saturation = 1;
    float contrast = 1;
    float brightness = 1;
    float color_red = 255;  ///< A tint, 0..255.
    float color_green = 255;
    float color_blue = 255;

    float bevel = 0;            ///< The strength of a rim light, 0..1.
    float bevel_thickness = 0;  ///< In pixels.
    float bevel_rotation = 0;   ///< In degrees: 0 lights the left edges and 90 the top ones.
    float bevel_softness = 0;   ///< 0..1.
    float bevel_red = 255;
    float bevel_green = 255;
    float bevel_blue = 255;

    float godray_film = 0;  ///< Each film is on when it is not 0. This one makes the sprite's whole box opaque.

    float bloom = 0;
    float bloom_brightness = 1;
    float bloom_blur = 0;       ///< How far the glow spreads, in pixels.
    float bloom_threshold = 0;  ///< What is lighter than this glows, 0..1.

    float old_film = 0;
    float glitch_film = 0;
    float dot_film = 0;
    float rgb_film = 0;
    float blur = 0;          ///< In pixels: colour spreads twice this far.
    float shockwave = 0;     ///< How far a ripple has spread, in units of 500 pixels.
    float radius_alpha = 0;  ///< The radius of a round window, as a fraction of the sprite's height.
    float reflection_film = 0;

    friend constexpr bool operator==(const Effects&, const Effects&) = default;
};

/// Identifies one number in `Properties`.
enum class Property : std::uint8_t {
    x,
    y,
    scale_x,
    scale_y,
    rotation,
    alpha,
    gamma,
    saturation,
    contrast,
    brightness,
    color_red,
    color_green,
    color_blue,
    bevel,
    bevel_thickness,
    bevel_rotation,
    bevel_softness,
    bevel_red,
    bevel_green,
    bevel_blue,
    godray_film,
    bloom,
    bloom_brightness,
    bloom_blur,
    bloom_threshold,
    old_film,
    glitch_film,
    dot_film,
    rgb_film,
    blur,
    shockwave,
    radius_alpha,
    reflection_film,
};

inline constexpr std::size_t property_count = static_cast<std::size_t>(Property::reflection_film) + 1;

/// The numbers that tweens animate. They apply on top of a sprite's own (resting) transform. Nothing is clamped until
/// it is drawn.
struct Properties {
    Vec2 position{};     ///< Added to the resting position.
    Vec2 scale{1, 1};    ///< With `rotation`, about the sprite's origin and after its resting scale and rotation.
    float rotation = 0;  ///< Radians.
    float alpha = 1;
    Effects effects{};

    [[nodiscard]] float& operator[](Property property);
    [[nodiscard]] float operator[](Property property) const;

    /// The matrix of a sprite that has these properties and rests at `resting`.
    [[nodiscard]] Affine applied_to(const Affine& resting) const;

    friend constexpr bool operator==(const Properties&, const Properties&) = default;
};

/// The same properties, moved so that they scale and rotate a sprite about the point `pivot` away from its origin.
[[nodiscard]] Properties pivoted(Properties properties, Vec2 pivot);

}  // namespace kineo

#pragma once

#include <array>
#include <cstdint>

#include "kineo/draw/draw_list.hpp"

// Which of a layer's effects do anything, and in what order.
namespace kineo::detail {

enum class Effect : std::uint8_t {
    adjustment,
    bevel,
    godray_film,
    bloom,
    old_film,
    glitch_film,
    dot_film,
    rgb_film,
    blur,
    shockwave,
    radius_alpha,
    reflection_film,
};

inline constexpr std::array effect_order{Effect::adjustment, Effect::bevel,        Effect::godray_film,
                                         Effect::bloom,      Effect::old_film,     Effect::glitch_film,
                                         Effect::dot_film,   Effect::rgb_film,     Effect::blur,
                                         Effect::shockwave,  Effect::radius_alpha, Effect::reflection_film};

/// With each NaN at its default, and nothing so large that arithmetic on it could overflow.
[[nodiscard]] LayerEffects bounded(const LayerEffects& effects);

/// Whether it could change a pixel. `effects` are bounded.
[[nodiscard]] bool is_on(Effect effect, const Effects& effects);

/// Whether any could. These need not be bounded.
[[nodiscard]] bool has_effect(const Effects& effects);

}  // namespace kineo::detail

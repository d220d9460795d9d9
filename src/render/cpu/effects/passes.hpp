#pragma once

#include <cstdint>

#include "kineo/model/color.hpp"
#include "kineo/model/properties.hpp"
#include "render/cpu/shade.hpp"
#include "render/effect_params.hpp"

// The effects, as WebGAL's shaders compute them. Each needs finite values, and leaves every channel in 0..1.
// Colour may exceed alpha, and then adds light to what the picture is drawn on.
namespace kineo::detail::effects {

// color.cpp: the result depends only on the pixel's colour.
void adjust(FloatImage& image, const Effects& effects);
void recolor(FloatImage& image, const ColorTransform& color);

// patterns.cpp: the result also depends on the pixel's position.
void old_film(FloatImage& image);
void dot_film(FloatImage& image);
void radius_alpha(FloatImage& image, float radius);

// godray.cpp
void godray_film(FloatImage& image);
/// The cost of one `RayTable` entry, in the units of `Limits::render_work`.
inline constexpr int work_per_ray = 500;

// blurs.cpp: the result depends on the neighbouring pixels.
void bevel(FloatImage& image, const Effects& effects);
void bloom(FloatImage& image, const Effects& effects);
void blur(FloatImage& image, float strength);

// warps.cpp: the pixel is sampled from another position.
void glitch_film(FloatImage& image, std::uint32_t seed);
void rgb_film(FloatImage& image);
void shockwave(FloatImage& image, float progress);
void reflection_film(FloatImage& image);

}  // namespace kineo::detail::effects

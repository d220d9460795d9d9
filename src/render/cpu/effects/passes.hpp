#pragma once

#include <cstdint>

#include "kineo/model/color.hpp"
#include "kineo/model/properties.hpp"
#include "render/cpu/shade.hpp"
#include "render/effect_params.hpp"

// The effects, as WebGAL's shaders compute them. Each needs finite values, and leaves every channel in 0..1.
// Colour may exceed alpha, and then adds light to what the picture is drawn on.
namespace kineo::detail::effects {

// color.cpp: a pixel's colour decides what it becomes.
void adjust(Picture& picture, const Effects& effects);
void recolor(Picture& picture, const ColorTransform& color);

// patterns.cpp: so does its place.
void old_film(Picture& picture);
void dot_film(Picture& picture);
void radius_alpha(Picture& picture, float radius);

// godray.cpp
void godray_film(Picture& picture);
/// What an entry of its `RayTable` costs, in steps over a pixel.
inline constexpr int work_per_ray = 500;

// spread.cpp: so do the pixels around it.
void bevel(Picture& picture, const Effects& effects);
void bloom(Picture& picture, const Effects& effects);
void blur(Picture& picture, float strength);

// warps.cpp: it is read from somewhere else.
void glitch_film(Picture& picture, std::uint32_t seed);
void rgb_film(Picture& picture);
void shockwave(Picture& picture, float progress);
void reflection_film(Picture& picture);

}  // namespace kineo::detail::effects

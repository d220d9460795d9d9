#pragma once

#include <algorithm>
#include <span>

#include "render/cpu/float_image.hpp"

// Loops over the pixels of a picture, which the compiler vectorises.
namespace kineo::detail {

struct Rgba {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 0;
};

/// Clamps to 0..1, and turns NaN into 0.
[[nodiscard]] constexpr float saturate(float value) { return std::min(std::max(0.0F, value), 1.0F); }
[[nodiscard]] constexpr float mix(float from, float to, float amount) { return from + (to - from) * amount; }
[[nodiscard]] constexpr float center(int pixel) { return static_cast<float>(pixel) + 0.5F; }

/// Replaces each pixel of a row by `shader(pixel, x)`, clamped.
/// The loop vectorises if the shader calls no library function and captures its numbers by value.
template <class Shader>
void shade_row(FloatImage& image, int y, Shader shader) {
    float* r = image.planes[0].row(y);
    float* g = image.planes[1].row(y);
    float* b = image.planes[2].row(y);
    float* a = image.planes[3].row(y);
    const int width = image.width();
    for (int x = 0; x < width; ++x) {
        const Rgba shaded = shader(Rgba{r[x], g[x], b[x], a[x]}, x);
        r[x] = saturate(shaded.r);
        g[x] = saturate(shaded.g);
        b[x] = saturate(shaded.b);
        a[x] = saturate(shaded.a);
    }
}

/// The same for every row, by `shader(pixel)`.
template <class Shader>
void shade(FloatImage& image, Shader shader) {
    image.each_row([&](int y) { shade_row(image, y, [shader](Rgba c, int) { return shader(c); }); });
}

/// Replaces each of `values` by `function(value, other)`. Unlike that of `ranges::transform`, the loop vectorises.
template <class Function>
void combine(std::span<float> values, const float* others, Function function) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = function(values[i], others[i]);
}

}  // namespace kineo::detail

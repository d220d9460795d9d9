#pragma once

#include "kineo/draw/draw_list.hpp"
#include "render/cpu/float_image.hpp"

// These accept any effect values, including NaN and infinities.
namespace kineo::detail::effects {

/// The cost of the effects, in the units of `Limits::render_work`.
[[nodiscard]] double work(const LayerEffects& layer, Size size);

/// Applies `effects` to `image`, then draws it with `paint` on `target`, which has the same size.
void draw(FloatImage& image, const LayerEffects& effects, const Paint& paint, const Bitmap& target);

}  // namespace kineo::detail::effects

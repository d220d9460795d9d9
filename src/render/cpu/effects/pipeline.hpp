#pragma once

#include "kineo/draw/draw_list.hpp"
#include "render/cpu/picture.hpp"

// Any value of an effect is safe here.
namespace kineo::detail::effects {

/// As `RenderBudget` counts it.
[[nodiscard]] double work(const LayerEffects& layer, Size size);

/// Takes `picture` through `effects`, and draws it with `paint` on `target`, which has its size.
void draw(Picture& picture, const LayerEffects& effects, const Paint& paint, const Bitmap& target);

}  // namespace kineo::detail::effects

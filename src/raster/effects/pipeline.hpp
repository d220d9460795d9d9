#pragma once

#include "kineo/draw/draw_list.hpp"
#include "raster/effects/picture.hpp"

namespace kineo::detail::effects {

/// Takes layers through their effects, one after another, in the same memory.
class Pipeline {
public:
    /// Draws `content` with `effects` and then `paint` inside `target`, from (`left`, `top`). Any value is safe.
    void draw(const Canvas& content, const LayerEffects& effects, const Paint& paint, Canvas& target, int left,
              int top);

private:
    Picture picture_;
};

}  // namespace kineo::detail::effects

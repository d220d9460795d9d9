#pragma once

#include "kineo/render/renderer.hpp"
#include "render/cpu/pixel.hpp"
#include "render/cpu/triangle_setup.hpp"

namespace kineo::detail {

/// The steps from a texel to the target, in order.
struct Shading {
    Sampling sampling = Sampling::nearest;
    const ColorTransform* color = nullptr;
    Color tint = white;
    Blend blend = Blend::normal;
    const Gradient* gradient = nullptr;  ///< A tint for each pixel.
};

struct TexturedQuad {
    QuadSetup setup;
    Bitmap texture;  ///< For bilinear sampling, it is followed by one more row.
    Shading shading;
};

/// Draws these rows of the quad or triangle. The result is the same however the rows are split between calls.
void fill_quad(const TexturedQuad& quad, Interval rows, const Bitmap& target);

/// Moves each pixel of `target` towards the one in `content` by the alpha of the one in `mask`.
/// All three are in rows of bitmaps.
void mix_by_mask(const Pixel* content, const Pixel* mask, Pixel* target, int count);

}  // namespace kineo::detail

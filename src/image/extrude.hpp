#pragma once

#include <span>

#include "kineo/model/image.hpp"

namespace kineo::detail {

/// See `Texture::extruded`. The rectangles are measured on a picture of the size `authored`, if that is known.
void extrude(Image& image, std::span<const Rect> rects, Size authored);

}  // namespace kineo::detail

#pragma once

#include "kineo/model/filter.hpp"
#include "render/cpu/float_image.hpp"

namespace kineo::detail {

/// Blurs in place, as if the plane were surrounded by zeros.
void box_blur(const Plane& plane, const BlurFilter& blur, Workers& workers);

}  // namespace kineo::detail

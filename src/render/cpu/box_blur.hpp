#pragma once

#include "kineo/model/filter.hpp"
#include "render/cpu/picture.hpp"

namespace kineo::detail {

/// The result is that part of the blur of an endless plane, which is clear beyond this one.
void box_blur(const Plane& plane, const BlurFilter& blur, Workers& workers);

}  // namespace kineo::detail

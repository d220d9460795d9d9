#pragma once

#include <span>

#include "kineo/model/filter.hpp"
#include "render/cpu/float_image.hpp"

namespace kineo::detail {

/// The cost of the filters, in the units of `Limits::render_work`. Not finite if their reach is not.
[[nodiscard]] double filter_work(std::span<const Filter> filters, Size size);

/// Applies the filters in order. Pixels outside the image count as transparent.
void apply_filters(std::span<const Filter> filters, FloatImage& image);

/// Blurs in place, as if the plane were surrounded by zeros.
void box_blur(const Plane& plane, const BlurFilter& blur, Workers& workers);

}  // namespace kineo::detail

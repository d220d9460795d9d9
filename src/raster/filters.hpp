#pragma once

#include <span>

#include "kineo/model/filter.hpp"
#include "kineo/raster/canvas.hpp"

namespace kineo::detail {

/// Applies them in order. Outside the picture is clear, so it needs a margin of their reach.
void apply_filters(std::span<const Filter> filters, Canvas& picture);

}  // namespace kineo::detail

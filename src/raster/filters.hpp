#pragma once

#include <span>

#include "kineo/model/filter.hpp"
#include "raster/picture.hpp"

namespace kineo::detail {

/// What a picture must cover for the filters to give the right result in `visible`.
[[nodiscard]] Rect filtered_area(std::span<const Filter> filters, const Rect& content, const Rect& visible);

/// As `LayerBudget` counts it. Not finite if the filters' reach is not.
[[nodiscard]] double filter_work(std::span<const Filter> filters, Size size);

/// Applies them in order. Outside the picture is clear.
void apply_filters(std::span<const Filter> filters, Picture& picture);

}  // namespace kineo::detail

#pragma once

#include <span>

#include "kineo/model/filter.hpp"
#include "render/cpu/picture.hpp"

namespace kineo::detail {

/// As `RenderBudget` counts it. Not finite if the filters' reach is not.
[[nodiscard]] double filter_work(std::span<const Filter> filters, Size size);

/// Applies them in order. Outside the picture is clear.
void apply_filters(std::span<const Filter> filters, Picture& picture);

}  // namespace kineo::detail

#pragma once

#include <span>

#include "formats/animate/clip_plan.hpp"
#include "formats/common/format.hpp"

namespace kineo::animate {

/// Walks the clips as `flatten` will, but only counts. It reports cycles, exceeded limits, and missing symbols or
/// sprites; those are errors if a clip shows them, else warnings. Without errors, the clips are safe to flatten.
void check_limits(const Rig& rig, std::span<const ClipPlan> plans, detail::ReadContext& context);

}  // namespace kineo::animate

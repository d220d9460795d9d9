#pragma once

#include <span>

#include "formats/animate/clip_plan.hpp"
#include "formats/common/format.hpp"

namespace kineo::animate {

/// Goes through the clips as `flatten` will, but only counts. It reports a cycle, a limit passed, and whatever the
/// export lacks: as an error if a clip shows it, else as a warning. After no error, the clips are safe to flatten.
void survey(const Rig& rig, std::span<const ClipPlan> plans, detail::Reading& reading);

}  // namespace kineo::animate

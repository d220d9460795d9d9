#pragma once

#include "formats/animate/clip_plan.hpp"
#include "kineo/model/asset_builder.hpp"

namespace kineo::animate {

/// One frame for each tick, in the export's own space. The plan must have passed `check_limits`.
[[nodiscard]] ClipDraft flatten(const Rig& rig, const ClipPlan& plan);

}  // namespace kineo::animate

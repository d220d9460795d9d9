#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/animate/rig.hpp"
#include "formats/common/format.hpp"

namespace kineo::detail::animate {

/// The ticks of one timeline that are to be a clip.
struct ClipPlan {
    std::string name{};
    std::uint32_t symbol = main_symbol;
    std::vector<Range> runs{};
};

/// A clip for each label of the main timeline; none if it has no labels.
[[nodiscard]] std::vector<ClipPlan> plan_labels(const Rig& rig);
[[nodiscard]] ClipPlan plan_main_timeline(const Rig& rig);
[[nodiscard]] ClipPlan plan_symbol(const Rig& rig, std::uint32_t symbol);

/// Walks the clips as `flatten` will, but only counts. It reports cycles, exceeded limits, and missing symbols or
/// sprites; those are errors if a clip shows them, else warnings. Without errors, the clips are safe to flatten.
void check_limits(const Rig& rig, std::span<const ClipPlan> plans, ReadContext& context);

/// One frame for each tick, in the export's own space. The plan must have passed `check_limits`.
[[nodiscard]] ClipDraft flatten(const Rig& rig, const ClipPlan& plan);

}  // namespace kineo::detail::animate

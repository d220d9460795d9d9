#pragma once

#include <string>
#include <vector>

#include "formats/animate/rig.hpp"

namespace kineo::animate {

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

}  // namespace kineo::animate

#pragma once

#include <string>
#include <vector>

#include "kineo/skeleton/skeleton_state.hpp"

// Carrying a state from one asset to another, for hot reload and for saved games.
namespace kineo::detail {

/// The names of all that the state's ids refer to, in a fixed order.
[[nodiscard]] std::vector<std::string> names_in(const SkeletonState& state, const Asset& asset);

/// Gives the state the ids that these names have in `asset`. Drops what it lacks, and returns a description of the
/// first such thing, or else an empty text. Springs that it lacks are dropped in silence.
[[nodiscard]] std::string bind_names(SkeletonState& state, const std::vector<std::string>& names, const Asset& asset);

}  // namespace kineo::detail

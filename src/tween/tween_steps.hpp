#pragma once

#include <span>
#include <string>

#include "kineo/tween/tween_chain.hpp"

namespace kineo::detail {

/// A number of the game's own is this property of a target of its own.
inline constexpr Property number_property = Property::x;

/// The steps of each property are in time order, do not overlap, and end within `duration`.
[[nodiscard]] Tween tween_of_steps(std::span<const TweenStep> steps, Flicks duration, std::string tag);

}  // namespace kineo::detail

#pragma once

#include <chrono>

#include "kineo/model/time.hpp"

namespace kineo::detail {

/// The longest clip, track, scene or movie. Within it, playback's sums and products cannot overflow.
inline constexpr Flicks longest_time = std::chrono::days{30};

}  // namespace kineo::detail

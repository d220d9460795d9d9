#pragma once

#include <functional>
#include <span>

#include "kineo/draw/draw_list.hpp"
#include "schedule.hpp"

// What to know of a subject before taking its picture.
namespace kineo::cli {

/// Adds what is seen at a time to a list. It is asked for the same times more than once, each time in rising order.
using Subject = std::function<void(Flicks time, DrawList& list)>;

/// Of all that the subject draws in any of the shots.
[[nodiscard]] Rect extent_of(const Subject& subject, std::span<const Shot> shots);

/// Whether the subject is pixel art to enlarge or copy as it is: nothing turned, and every texel whole pixels across.
/// It is drawn into `list`, through that list's view.
[[nodiscard]] bool is_blocky(const Subject& subject, std::span<const Shot> shots, DrawList& list);

}  // namespace kineo::cli

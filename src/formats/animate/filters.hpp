#pragma once

#include "formats/animate/json.hpp"
#include "formats/animate/rig.hpp"

namespace kineo::animate {

/// Adds to `effect` from an instance's or a keyframe's `filters`, in either of its two shapes.
void read_filters(const Value& filters, Effect& effect);

}  // namespace kineo::animate

#pragma once

#include "formats/animate/json.hpp"
#include "formats/animate/rig.hpp"

namespace kineo::animate {

/// Adds an instance's or a keyframe's `filters` to `effect`. They may be an array or an object.
void read_filters(const Value& filters, Effect& effect);

}  // namespace kineo::animate

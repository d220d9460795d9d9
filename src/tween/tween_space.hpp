#pragma once

#include "kineo/model/geometry.hpp"
#include "kineo/tween/tween_runs.hpp"

namespace kineo::detail {

/// Takes the whole path of each run that moves a sprite's position through `matrix`, as when the sprite leaves its
/// parent's space.
void transform_moves(TweenRuns& runs, TweenValues& values, const Affine& matrix);

}  // namespace kineo::detail

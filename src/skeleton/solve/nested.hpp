#pragma once

#include "kineo/skeleton/skeleton_pose.hpp"

namespace kineo::detail::solving {

/// Moves each nested skeleton that shows from its own space to its host's, tints it, and puts its slots at the host's
/// place in the draw order. The bones of the others become inactive. All of the working pose must be in use.
void place_nested(SkeletonPose& pose, const Skeleton& skeleton);

}  // namespace kineo::detail::solving

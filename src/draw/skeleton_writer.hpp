#pragma once

#include "draw/sprite_writer.hpp"
#include "kineo/skeleton/skeleton_pose.hpp"

namespace kineo::detail {

/// As `write_sprite`, for a solved skeleton.
void write_skeleton(ListWriter& writer, PlacedSprite& sprite, const SkeletonPose& pose, const Placement& placement);

}  // namespace kineo::detail

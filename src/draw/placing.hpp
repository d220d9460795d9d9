#pragma once

#include "draw/quads.hpp"
#include "kineo/draw/placement.hpp"

// The steps from a clip's space to the game's: the layout, a flip if Y is up, then the sprite's own matrix.
namespace kineo::detail {

[[nodiscard]] inline Affine matrix_of(const Placement& placement) {
    const Affine resting = Transform{placement.position, placement.rotation, placement.scale}.matrix();
    return placement.properties.applied_to(flipped(resting, placement.flip_x, placement.flip_y));
}

[[nodiscard]] inline Rect box_of(const Pose& pose) {
    return pose.clip() == ClipId::none ? Rect{} : pose.asset().clip(pose.clip()).box;
}

[[nodiscard]] constexpr Affine facing(const Affine& sprite, YAxis y_axis) {
    return flipped(sprite, false, y_axis == YAxis::up);
}

}  // namespace kineo::detail

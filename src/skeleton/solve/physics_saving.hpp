#pragma once

#include "kineo/skeleton/physics_state.hpp"
#include "model/saved_bytes.hpp"

// A part of a saved `SkeletonPlayer`, whose version covers it.
namespace kineo::detail {

void put_physics(ByteWriter& out, const PhysicsState& physics);
/// What it returns is safe to step with any skeleton.
[[nodiscard]] PhysicsState get_physics(ByteReader& in);

}  // namespace kineo::detail

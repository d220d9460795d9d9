#pragma once

#include "world/handles.hpp"
#include "world/hits/shape_index.hpp"
#include "world/transforms/resolver.hpp"

// The one place where sprites become outlines. Each function adds to the index in the order of the rows.
namespace kineo::detail {

/// The shapes of that name, or all, of every sprite that is somewhere.
void gather_shapes(const Handles& handles, const Resolver& resolver, PlacedPose::Name name, ShapeIndex& index);

/// The quads that visible sprites draw.
void gather_quads(const Handles& handles, const Resolver& resolver, ShapeIndex& index);

}  // namespace kineo::detail

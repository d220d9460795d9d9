#pragma once

#include "world/handles.hpp"
#include "world/hits/shape_index.hpp"
#include "world/transforms/resolver.hpp"

// The one place where sprites become outlines. Each function adds to the index in the order of the rows.
namespace kineo::detail {

/// The shapes of that name, or all, of every sprite that is somewhere.
void gather_shapes(const Handles& handles, const Resolver& resolver, PlacedPose::Name name, ShapeIndex& index);

/// The quads that visible sprites draw. A skeleton's is one around all its pictures.
void gather_quads(const Handles& handles, const Resolver& resolver, ShapeIndex& index);
/// Whether a sprite draws over a point that the box around one of those quads holds, as far as that quad cannot tell.
[[nodiscard]] bool draws_at(const Resolver& resolver, Row row, Vec2 point);

}  // namespace kineo::detail

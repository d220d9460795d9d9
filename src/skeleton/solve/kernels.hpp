#pragma once

#include <span>

#include "kineo/skeleton/local_pose.hpp"
#include "skeleton/solve/solver_tables.hpp"

// The loops of solving that run on vectors. Each gives the same bits at every vector width.
namespace kineo::detail::solving {

/// Writes every bone's axes in its parent's space, as four columns: the a, b, c and d of its local matrix.
void find_local_axes(const BoneColumns& bones, float* axes);

/// Whether every number is small enough to be multiplied by a vertex without overflow. NaN is not.
[[nodiscard]] bool within_range(std::span<const Affine> matrices);

/// Writes the vertices of these blocks.
void skin_blocks(const SolverTables& tables, Range blocks, const Affine* world, Vec2* out);

}  // namespace kineo::detail::solving

#pragma once

#include <span>

#include "kineo/skeleton/skeleton_pose.hpp"
#include "skeleton/solve/bone_arrays.hpp"
#include "skeleton/solve/solver_tables.hpp"

// The loops of solving that run on vectors. Each gives the same bits at every vector width.
namespace kineo::detail::solving {

/// Writes the axes of every bone, and of the columns' padding.
void find_local_axes(const BoneColumns& bones, BoneAxes* axes);

/// Computes the stale bones of a list, in its order. Returns the rest of the list, from the first that is not usual.
[[nodiscard]] std::span<const BoneId> compute_usual_bones(const BoneArrays& arrays, std::span<const BoneId> bones);

/// Whether every number is small enough to be multiplied by a vertex without overflow. NaN is not.
[[nodiscard]] bool within_range(std::span<const Affine> matrices);

/// Writes the vertices of an attachment's blocks, which `out` fits exactly.
void skin_blocks(const SolverTables& tables, Range blocks, const Affine* world, std::span<Vec2> out);

}  // namespace kineo::detail::solving

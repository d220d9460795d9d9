#pragma once

#include <span>

#include "kineo/skeleton/physics_state.hpp"
#include "skeleton/solve/bone_tree.hpp"

// The kinds of constraint. Each has a file of its own.
namespace kineo::detail::solving {

/// An active constraint, when its turn comes.
struct ConstraintRun {
    BoneTree& tree;
    std::span<const BoneId> bones;  ///< None of them is stale, except in `bend_simple_limb`.
    BoneId target;
    const ConstraintValues& values;
};

void run_ik(const ConstraintRun& run, const IkSettings& settings);
void run_world_ik(const ConstraintRun& run);
void run_transform(const ConstraintRun& run, const TransformSettings& settings);
void run_mappings(const ConstraintRun& run, const TransformSettings& settings);
void run_path(const ConstraintRun& run, const PathSettings& settings);
void run_physics(const ConstraintRun& run, const PhysicsSettings& settings, PhysicsBody& body, Flicks now);
void run_slider(const ConstraintRun& run, const SliderSettings& settings);

/// Runs the constraint if it is the usual IK of two bones: a full mix, no stretch, and no shear, reflection or uneven
/// scale. It gives what `run_ik` does, but by products of vectors, with no angles. It needs no `begin_constraint`
/// or `end_constraint`.
[[nodiscard]] bool bend_simple_limb(const ConstraintRun& run, const IkSettings& settings);

/// The bone's local values once IK on it alone has turned it towards `target`, in the skeleton's space.
[[nodiscard]] BoneTransform aimed_local(BoneTree& tree, BoneId bone, Vec2 target, const ConstraintValues& values,
                                        StretchY stretch_y);

/// What a mapping or a slider reads from a bone: its local or world value, with its offset.
[[nodiscard]] float read_property(BoneTree& tree, BoneId bone, BoneProperty property, bool local,
                                  const BoneTransform& offsets);

}  // namespace kineo::detail::solving

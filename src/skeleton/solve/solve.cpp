#include "kineo/skeleton/physics_state.hpp"
#include "kineo/skeleton/skeleton_pose.hpp"
#include "skeleton/solve/constraints.hpp"

namespace kineo {
namespace detail::solving {
namespace {

/// Runs the active constraints in order. `physics(id, run, settings)` deals with those of that kind.
template <class Physics>
void run_constraints(BoneTree& tree, const Physics& physics) {
    const Skeleton& skeleton = tree.skeleton();
    const LocalPose& pose = tree.pose().shown();
    for (std::size_t i = 0; i < skeleton.constraints.size(); ++i) {
        if (pose.outfit.active_constraints[i] == 0) continue;
        const Constraint& constraint = skeleton.constraints[i];
        const ConstraintRun run{tree, slice(skeleton.bone_lists, constraint.bones), constraint.target,
                                pose.constraints[i]};
        tree.begin_constraint(run.bones);
        switch (constraint.kind) {
            case ConstraintKind::ik: run_ik(run, skeleton.ik_settings[constraint.settings]); break;
            case ConstraintKind::transform: run_transform(run, skeleton.transform_settings[constraint.settings]); break;
            case ConstraintKind::path: run_path(run, skeleton.path_settings[constraint.settings]); break;
            case ConstraintKind::physics: physics(i, run, skeleton.physics_settings[constraint.settings]); break;
            case ConstraintKind::slider: run_slider(run, skeleton.slider_settings[constraint.settings]); break;
        }
        tree.end_constraint(run.bones);
    }
}

template <class Physics>
void solve_with(SkeletonPose& pose, const Physics& physics) {
    const SkeletonData* skeleton = skeleton_of(pose.local.asset);
    if (skeleton == nullptr) {
        pose.world.clear();
        pose.memory.uses_working = false;
        return;
    }
    BoneTree tree{pose, *skeleton};
    run_constraints(tree, physics);
    tree.finish();
}

constexpr auto no_physics = [](std::size_t, const ConstraintRun&, const PhysicsSettings&) {};

/// Calls `edit` with the solved bones, unless there is no such bone.
template <class Edit>
void edit_bone(SkeletonPose& pose, BoneId bone, const Edit& edit) {
    const SkeletonData* skeleton = skeleton_of(pose.local.asset);
    if (skeleton == nullptr || index(bone) >= skeleton->bones.size()) return;
    BoneTree tree{pose, *skeleton};
    run_constraints(tree, no_physics);
    tree.finish();
    tree.set_local(bone, pose.local.bones.get(bone));
    pose.local.bones.set(bone, edit(tree));
}

}  // namespace
}  // namespace detail::solving

void solve(SkeletonPose& pose) { detail::solving::solve_with(pose, detail::solving::no_physics); }

void solve(SkeletonPose& pose, const PhysicsState& physics, Flicks now) {
    detail::solving::solve_with(pose, [&](std::size_t id, const auto& run, const PhysicsSettings& settings) {
        detail::PhysicsBody body = id < physics.bodies.size() ? physics.bodies[id] : detail::PhysicsBody{};
        run_physics(run, settings, body, now);
    });
}

void step_physics(SkeletonPose& pose, PhysicsState& physics, Flicks now) {
    detail::solving::solve_with(pose, [&](std::size_t id, const auto& run, const PhysicsSettings& settings) {
        physics.bodies.resize(pose.local.constraints.size());
        run_physics(run, settings, physics.bodies[id], now);
    });
}

void move_bone(SkeletonPose& pose, BoneId bone, Vec2 position) {
    detail::solving::edit_bone(pose, bone, [&](detail::solving::BoneTree& tree) {
        const detail::solving::Parentage from = tree.parentage(bone);
        BoneTransform local = tree.local(bone);
        if (const std::optional<Affine> inverse = from.inherits_translation ? from.parent.inverse() : Affine{}) {
            const Vec2 in_parent = *inverse * position;
            local.x = in_parent.x;
            local.y = in_parent.y;
        }
        return local;
    });
}

void aim_bone(SkeletonPose& pose, BoneId bone, Vec2 target, float weight) {
    detail::solving::edit_bone(pose, bone, [&](detail::solving::BoneTree& tree) {
        return aimed_local(tree, bone, target, {.mix = weight}, StretchY::none);
    });
}

}  // namespace kineo

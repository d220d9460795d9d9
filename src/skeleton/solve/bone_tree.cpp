#include "skeleton/solve/bone_tree.hpp"

#include <utility>

#include "skeleton/solve/kernels.hpp"
#include "skeleton/solve/nested.hpp"

namespace kineo::detail::solving {
namespace {

constexpr Affine zero_matrix{0, 0, 0, 0, 0, 0};

}  // namespace

BoneTree::BoneTree(SkeletonPose& pose, const SkeletonData& skeleton)
    : pose_{pose}, skeleton_{skeleton}, tables_{SolverTables::of(skeleton)} {
    SolverMemory& memory = pose.memory;
    memory.uses_working = tables_.has_sliders || !skeleton.nested.empty();
    if (memory.uses_working) memory.working = pose.local;

    memory.axes.resize(BoneColumns::padded(skeleton.bones.size()));
    memory.states.assign(skeleton.bones.size(), BoneState::stale);
    memory.deferred.assign(skeleton.bones.size(), Deferred::nothing);
    memory.to_recover.resize(skeleton.bones.size());
    memory.ancestors.resize(skeleton.bones.size());
    pose.world.resize(skeleton.bones.size());

    bones_ = {.active = pose.local.outfit.active_bones.data(),
              .inherit = pose.shown().inherit.data(),
              .carriers = tables_.carriers.data(),
              .axes = memory.axes.data(),
              .states = memory.states.data(),
              .world = pose.world.data()};
    deferred_ = memory.deferred.data();
    read_locals_from(pose.shown().bones);
    find_local_axes(*locals_, bones_.axes);
}

void BoneTree::read_locals_from(const BoneColumns& columns) {
    locals_ = &columns;
    bones_.xs = columns.column(Channel::x).data();
    bones_.ys = columns.column(Channel::y).data();
}

BoneColumns& BoneTree::writable_locals() {
    BoneColumns& working = pose_.memory.working.bones;
    if (locals_ != &working) {
        working = *locals_;
        read_locals_from(working);
    }
    return working;
}

Parentage BoneTree::parentage(BoneId bone) {
    const Bone& setup = skeleton_[bone];
    if (setup.parent == BoneId::none) return {};
    Parentage from{bones_.world[index(setup.parent)], inherit(bone), setup.inherits_translation};
    if (from.inherit == Inherit::counter_rotated && local(setup.parent).scale_x < 0) {
        const Inherit above = inherit(setup.parent);
        const bool inherits_scale = above == Inherit::normal || above == Inherit::counter_rotated;
        from.parent_reversed = skeleton_[setup.parent].parent == BoneId::none || !inherits_scale || from.parent.a < 0;
    }
    return from;
}

void BoneTree::compute_in_any_mode(BoneId bone) {
    bones_.states[index(bone)] = BoneState::current;
    Affine& world = bones_.world[index(bone)];
    if (!active(bone)) {
        world = zero_matrix;
    } else if (skeleton_[bone].parent == BoneId::none) {
        world = bones_.local_matrix(index(bone));
    } else {
        world = world_matrix(parentage(bone), local(bone));
    }
}

void BoneTree::compute_with_ancestors(BoneId bone) {
    BoneId* const stack = pose_.memory.ancestors.data();
    std::size_t count = 0;
    for (; bone != BoneId::none && bones_.states[index(bone)] == BoneState::stale;
         bone = tables_.parents[index(bone)]) {
        stack[count++] = bone;
    }
    while (count > 0) compute(stack[--count]);
}

void BoneTree::store_local(BoneId bone, const BoneTransform& values) {
    writable_locals().set(bone, values);
    const Affine matrix = local_matrix(values);
    bones_.axes[index(bone)] = {matrix.a, matrix.b, matrix.c, matrix.d};
    deferred_[index(bone)] = Deferred::nothing;
}

void BoneTree::set_local(BoneId bone, const BoneTransform& values) {
    store_local(bone, values);
    compute(bone);
}

void BoneTree::end_headings(std::span<const BoneId> bones) {
    // Stale bones can wait for `finish`, unless a later constraint must know that this one has been to them.
    if (bones_.states[index(bones.front())] == BoneState::stale && !rules().rebuild_forgets) return;
    for (const BoneId bone : bones) compute(bone);
    end_constraint(bones);
}

void BoneTree::do_deferred(BoneId bone) {
    if (std::exchange(deferred_[index(bone)], Deferred::nothing) == Deferred::rotation) {
        float& rotation = writable_locals().column(Channel::rotation)[index(bone)];
        rotation += wrap_angle(angle_of(x_axis(bones_.local_matrix(index(bone)))) - rotation);
        return;
    }
    const auto& [parent, world] = pose_.memory.to_recover[index(bone)];
    if (const auto values = recover_local({parent}, world, rules().recovery, 0)) store_local(bone, *values);
}

void BoneTree::end_write(BoneId bone) {
    store_local(bone, local(bone));
    bones_.states[index(bone)] = BoneState::stale;
    make_descendants_stale(bone);
}

void BoneTree::set_world_done(BoneId bone) {
    // An exact recovery waits until the bone's parent has followed the constraint's other bones.
    if (rules().recovery == Recovery::exact) {
        recovers_at_end_ = true;
    } else {
        recover(bone);
    }
}

void BoneTree::recover(BoneId bone) {
    settle(bone);
    if (inherit(bone) == Inherit::normal && skeleton_[bone].inherits_translation) {
        pose_.memory.to_recover[index(bone)] = {parent_world(bone), bones_.world[index(bone)]};
        deferred_[index(bone)] = Deferred::recovery;
        return;
    }
    const float rotation = pose_.local.bones.get(bone).rotation;
    if (const auto values = recover_local(parentage(bone), bones_.world[index(bone)], rules().recovery, rotation)) {
        store_local(bone, *values);
    }
}

void BoneTree::make_descendants_stale(BoneId bone) {
    const Range all = tables_.descendants[index(bone)];
    for (std::uint32_t place = all.first; place < all.first + all.count; ++place) {
        const BoneId descendant = tables_.depth_first[place];
        if (bones_.states[index(descendant)] != BoneState::current) {
            place += tables_.descendants[index(descendant)].count;
            continue;
        }
        bones_.states[index(descendant)] = BoneState::stale;
        if (rules().rebuild_forgets) {
            store_local(descendant, pose_.local.bones.get(descendant));
        } else {
            settle(descendant);
        }
    }
}

void BoneTree::begin_constraint(std::span<const BoneId> bones) {
    for (const BoneId bone : bones) world(bone);
}

void BoneTree::end_constraint(std::span<const BoneId> bones) {
    for (const BoneId bone : bones) bones_.states[index(bone)] = BoneState::held;
    for (const BoneId bone : bones) make_descendants_stale(bone);
    for (const BoneId bone : bones) {
        // The parent is stale if it lies between two of the bones.
        if (const BoneId parent = skeleton_[bone].parent; parent != BoneId::none) world(parent);
        bones_.states[index(bone)] = BoneState::current;
        if (recovers_at_end_ && active(bone)) recover(bone);
    }
    recovers_at_end_ = false;
}

void BoneTree::finish() {
    std::span<const BoneId> rest = compute_usual_bones(bones_, tables_.by_depth);
    while (!rest.empty()) {
        compute_in_any_mode(rest.front());
        rest = compute_usual_bones(bones_, rest);
    }
    if (!skeleton_.nested.empty()) place_nested(pose_, skeleton_);
    if (within_range(pose_.world)) return;
    for (Affine& matrix : pose_.world) {
        if (!within_range({&matrix, 1})) matrix = zero_matrix;
    }
}

}  // namespace kineo::detail::solving

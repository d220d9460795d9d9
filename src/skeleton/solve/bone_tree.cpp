#include "skeleton/solve/bone_tree.hpp"

#include "skeleton/solve/kernels.hpp"

namespace kineo::detail::solving {
namespace {

constexpr Affine zero_matrix{0, 0, 0, 0, 0, 0};

}  // namespace

BoneTree::BoneTree(SkeletonPose& pose, const SkeletonData& skeleton)
    : pose_{pose}, skeleton_{skeleton}, tables_{SolverTables::of(skeleton)}, working_{pose.memory.working.bones} {
    SolverMemory& memory = pose.memory;
    memory.has_sliders = tables_.has_sliders;
    if (memory.has_sliders) {
        memory.working = pose.local;
    } else {
        working_ = pose.local.bones;
    }

    stride_ = working_.column(Channel::x).size();
    memory.axes.resize(4 * stride_);
    memory.states.assign(skeleton.bones.size(), BoneState::stale);
    memory.ancestors.resize(skeleton.bones.size());
    pose.world.resize(skeleton.bones.size());

    active_ = pose.local.outfit.active_bones.data();
    inherit_ = pose.shown().inherit.data();
    carriers_ = tables_.carriers.data();
    positions_ = working_.all().data();
    axes_ = memory.axes.data();
    states_ = memory.states.data();
    world_ = pose.world.data();
    find_local_axes(working_, axes_);
}

Parentage BoneTree::parentage(BoneId bone) {
    const Bone& setup = skeleton_[bone];
    if (setup.parent == BoneId::none) return {};
    Parentage from{world_[index(setup.parent)], inherit(bone), setup.inherits_translation};
    if (from.inherit == Inherit::counter_rotated && local(setup.parent).scale_x < 0) {
        const Inherit above = inherit(setup.parent);
        const bool inherits_scale = above == Inherit::normal || above == Inherit::counter_rotated;
        from.parent_reversed = skeleton_[setup.parent].parent == BoneId::none || !inherits_scale || from.parent.a < 0;
    }
    return from;
}

inline void BoneTree::compute(BoneId bone) {
    const std::size_t i = index(bone);
    const std::size_t n = stride_;
    states_[i] = BoneState::current;
    if (carriers_[i] == BoneId::none || inherit_[i] != Inherit::normal || active_[i] == 0) [[unlikely]] {
        compute_in_any_mode(bone);
        return;
    }
    const Affine own{axes_[i], axes_[n + i], axes_[2 * n + i], axes_[3 * n + i], positions_[i], positions_[n + i]};
    world_[i] = world_[index(carriers_[i])] * own;
}

void BoneTree::compute_in_any_mode(BoneId bone) {
    world_[index(bone)] = active(bone) ? world_matrix(parentage(bone), local(bone)) : zero_matrix;
}

void BoneTree::compute_with_ancestors(BoneId bone) {
    BoneId* const stack = pose_.memory.ancestors.data();
    std::size_t count = 0;
    for (; bone != BoneId::none && states_[index(bone)] == BoneState::stale; bone = skeleton_[bone].parent) {
        stack[count++] = bone;
    }
    while (count > 0) compute(stack[--count]);
}

void BoneTree::store_local(BoneId bone, const BoneTransform& values) {
    working_.set(bone, values);
    const Affine own = local_matrix(values);
    float* const at = axes_ + index(bone);
    at[0] = own.a, at[stride_] = own.b, at[2 * stride_] = own.c, at[3 * stride_] = own.d;
}

void BoneTree::set_local(BoneId bone, const BoneTransform& values) {
    store_local(bone, values);
    compute(bone);
}

void BoneTree::local_changed(BoneId bone) {
    store_local(bone, local(bone));
    states_[index(bone)] = BoneState::stale;
    make_descendants_stale(bone);
}

void BoneTree::set_world_done(BoneId bone) {
    // An exact recovery waits until the bone's parent has followed the constraint's other bones.
    if (rules().recovery == Recovery::exact) {
        recovery_due_ = true;
    } else {
        recover(bone);
    }
}

void BoneTree::recover(BoneId bone) {
    const float rotation = pose_.local.bones.get(bone).rotation;
    if (const auto values = recover_local(parentage(bone), world_[index(bone)], rules().recovery, rotation)) {
        store_local(bone, *values);
    }
}

void BoneTree::make_descendants_stale(BoneId bone) {
    const Range all = tables_.descendants[index(bone)];
    for (std::uint32_t place = all.first; place < all.first + all.count; ++place) {
        const BoneId descendant = tables_.depth_first[place];
        if (states_[index(descendant)] != BoneState::current) {
            place += tables_.descendants[index(descendant)].count;
            continue;
        }
        states_[index(descendant)] = BoneState::stale;
        if (rules().rebuild_forgets) store_local(descendant, pose_.local.bones.get(descendant));
    }
}

void BoneTree::begin_constraint(std::span<const BoneId> bones) {
    for (const BoneId bone : bones) world(bone);
}

void BoneTree::end_constraint(std::span<const BoneId> bones) {
    for (const BoneId bone : bones) states_[index(bone)] = BoneState::held;
    for (const BoneId bone : bones) make_descendants_stale(bone);
    for (const BoneId bone : bones) {
        // The parent is stale if it lies between two of the bones.
        if (const BoneId parent = skeleton_[bone].parent; parent != BoneId::none) world(parent);
        states_[index(bone)] = BoneState::current;
        if (recovery_due_ && active(bone)) recover(bone);
    }
    recovery_due_ = false;
}

void BoneTree::finish() {
    const auto count = static_cast<std::uint32_t>(skeleton_.bones.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        if (states_[i] == BoneState::stale) compute(BoneId{i});
    }
    if (within_range(pose_.world)) return;
    for (Affine& matrix : pose_.world) {
        if (!within_range({&matrix, 1})) matrix = zero_matrix;
    }
}

}  // namespace kineo::detail::solving

#include "skeleton/solve/bone_tree.hpp"

#include <utility>

#include "skeleton/solve/kernels.hpp"
#include "skeleton/solve/nested.hpp"

namespace kineo::detail::solving {
namespace {

constexpr Affine zero_matrix{0, 0, 0, 0, 0, 0};

}  // namespace

BoneTree::BoneTree(SkeletonPose& pose, const SkeletonData& skeleton)
    : pose_{pose}, skeleton_{skeleton}, tables_{SolverTables::of(skeleton)}, working_{pose.memory.working.bones} {
    SolverMemory& memory = pose.memory;
    memory.uses_working = tables_.has_sliders || !skeleton.nested.empty();
    if (memory.uses_working) {
        memory.working = pose.local;
    } else {
        working_ = pose.local.bones;
    }

    memory.axes.resize(working_.column(Channel::x).size());
    memory.states.assign(skeleton.bones.size(), BoneState::stale);
    memory.deferred.assign(skeleton.bones.size(), Deferred::nothing);
    memory.to_recover.resize(skeleton.bones.size());
    memory.ancestors.resize(skeleton.bones.size());
    pose.world.resize(skeleton.bones.size());

    active_ = pose.local.outfit.active_bones.data();
    inherit_ = pose.shown().inherit.data();
    carriers_ = tables_.carriers.data();
    xs_ = working_.column(Channel::x).data();
    ys_ = working_.column(Channel::y).data();
    axes_ = memory.axes.data();
    states_ = memory.states.data();
    deferred_ = memory.deferred.data();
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

inline Affine BoneTree::stored_matrix(std::size_t i) const {
    return {axes_[i].a, axes_[i].b, axes_[i].c, axes_[i].d, xs_[i], ys_[i]};
}

inline void BoneTree::compute(BoneId bone) {
    const std::size_t i = index(bone);
    states_[i] = BoneState::current;
    if (carriers_[i] != BoneId::none && inherit_[i] == Inherit::normal && active_[i] != 0) [[likely]] {
        world_[i] = world_[index(carriers_[i])] * stored_matrix(i);
    } else {
        compute_in_any_mode(bone);
    }
}

void BoneTree::compute_in_any_mode(BoneId bone) {
    Affine& world = world_[index(bone)];
    if (!active(bone)) {
        world = zero_matrix;
    } else if (skeleton_[bone].parent == BoneId::none) {
        world = stored_matrix(index(bone));
    } else {
        world = world_matrix(parentage(bone), local(bone));
    }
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
    const Affine matrix = local_matrix(values);
    axes_[index(bone)] = {matrix.a, matrix.b, matrix.c, matrix.d};
    deferred_[index(bone)] = Deferred::nothing;
}

void BoneTree::set_local(BoneId bone, const BoneTransform& values) {
    store_local(bone, values);
    compute(bone);
}

void BoneTree::set_heading(BoneId bone, Vec2 heading) {
    const BoneTransform values = local(bone);
    const Vec2 x = heading * values.scale_x;
    const Vec2 y = perpendicular(heading) * values.scale_y;
    axes_[index(bone)] = {x.x, x.y, y.x, y.y};
    deferred_[index(bone)] = Deferred::rotation;
    compute(bone);
}

void BoneTree::do_deferred(BoneId bone) {
    if (std::exchange(deferred_[index(bone)], Deferred::nothing) == Deferred::rotation) {
        float& rotation = working_.column(Channel::rotation)[index(bone)];
        rotation += wrap_angle(angle_of(x_axis(stored_matrix(index(bone)))) - rotation);
        return;
    }
    const auto& [parent, world] = pose_.memory.to_recover[index(bone)];
    if (const auto values = recover_local({parent}, world, rules().recovery, 0)) store_local(bone, *values);
}

void BoneTree::end_write(BoneId bone) {
    store_local(bone, local(bone));
    states_[index(bone)] = BoneState::stale;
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
        pose_.memory.to_recover[index(bone)] = {parent_world(bone), world_[index(bone)]};
        deferred_[index(bone)] = Deferred::recovery;
        return;
    }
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
    for (const BoneId bone : bones) states_[index(bone)] = BoneState::held;
    for (const BoneId bone : bones) make_descendants_stale(bone);
    for (const BoneId bone : bones) {
        // The parent is stale if it lies between two of the bones.
        if (const BoneId parent = skeleton_[bone].parent; parent != BoneId::none) world(parent);
        states_[index(bone)] = BoneState::current;
        if (recovers_at_end_ && active(bone)) recover(bone);
    }
    recovers_at_end_ = false;
}

void BoneTree::finish() {
    for (const BoneId bone : tables_.by_depth) {
        if (states_[index(bone)] == BoneState::stale) compute(bone);
    }
    if (!skeleton_.nested.empty()) place_nested(pose_, skeleton_);
    if (within_range(pose_.world)) return;
    for (Affine& matrix : pose_.world) {
        if (!within_range({&matrix, 1})) matrix = zero_matrix;
    }
}

}  // namespace kineo::detail::solving

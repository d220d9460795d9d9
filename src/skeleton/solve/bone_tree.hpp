#pragma once

#include <span>

#include "kineo/skeleton/skeleton_pose.hpp"
#include "skeleton/solve/inherit.hpp"
#include "skeleton/solve/solver_tables.hpp"

namespace kineo::detail {

enum class BoneState : std::uint8_t {
    stale,    ///< Its world matrix is yet to be computed. So are those of its descendants.
    current,  ///< Its world matrix is right, until a constraint moves an ancestor.
    held,     ///< Its world matrix is a constraint's result, which a move of its ancestors must not replace.
};

/// What is left of a constraint's work on a bone's local values, until something reads them. Mostly nothing does.
enum class Deferred : std::uint8_t {
    nothing,
    rotation,  ///< To be found from its local axes.
    recovery,  ///< All are to be found from the world matrices of that time. The bone is not stale.
};

namespace solving {

/// The bones of a pose while it is solved. A world matrix is computed when it is first read, and again only if a
/// constraint has since moved an ancestor, so most are computed once.
class BoneTree {
public:
    /// Starts from `pose.local`, which must be a pose of `skeleton`.
    BoneTree(SkeletonPose& pose, const SkeletonData& skeleton);

    [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
    [[nodiscard]] const SkeletonRules& rules() const { return skeleton_.rules; }
    [[nodiscard]] SkeletonPose& pose() { return pose_; }
    [[nodiscard]] bool active(BoneId bone) const { return active_[index(bone)] != 0; }
    [[nodiscard]] Inherit inherit(BoneId bone) const { return inherit_[index(bone)]; }
    /// These two are for a bone that is not stale.
    [[nodiscard]] Parentage parentage(BoneId bone);
    [[nodiscard]] Affine parent_world(BoneId bone) const {
        const BoneId parent = skeleton_[bone].parent;
        return parent == BoneId::none ? Affine{} : world_[index(parent)];
    }

    /// The local values, as the constraints so far have left them.
    [[nodiscard]] BoneTransform local(BoneId bone) {
        settle(bone);
        return working_.get(bone);
    }
    /// These two compute the bone's world matrix too. The bone must not be stale.
    void set_local(BoneId bone, const BoneTransform& values);
    /// Sets the rotation as its cosine and sine. The bone has no shear, and a positive X scale.
    void set_heading(BoneId bone, Vec2 heading);

    /// A constraint may write to this, for one of its own bones, and then calls `set_world_done`.
    Affine& world(BoneId bone) {
        if (states_[index(bone)] == BoneState::stale) compute_with_ancestors(bone);
        return world_[index(bone)];
    }
    void set_world_done(BoneId bone);

    /// These go round each constraint, given its bones. Afterwards their descendants follow them.
    void begin_constraint(std::span<const BoneId> bones);
    void end_constraint(std::span<const BoneId> bones);

    /// These go round a direct write to the bone's values in the working pose.
    void begin_write(BoneId bone) { settle(bone); }
    void end_write(BoneId bone);

    /// Computes every world matrix that is stale.
    void finish();

private:
    [[nodiscard]] Affine stored_matrix(std::size_t i) const;
    void compute(BoneId bone);
    void compute_in_any_mode(BoneId bone);
    void compute_with_ancestors(BoneId bone);
    void store_local(BoneId bone, const BoneTransform& values);
    void settle(BoneId bone) {
        if (deferred_[index(bone)] != Deferred::nothing) [[unlikely]]
            do_deferred(bone);
    }
    void do_deferred(BoneId bone);
    void recover(BoneId bone);
    void make_descendants_stale(BoneId bone);

    SkeletonPose& pose_;
    const Skeleton& skeleton_;
    const SolverTables& tables_;
    BoneColumns& working_;
    const std::uint8_t* active_ = nullptr;
    const Inherit* inherit_ = nullptr;
    const BoneId* carriers_ = nullptr;
    const float* xs_ = nullptr;  ///< Of the working pose.
    const float* ys_ = nullptr;
    BoneAxes* axes_ = nullptr;  ///< Kept in step with the working pose.
    BoneState* states_ = nullptr;
    Deferred* deferred_ = nullptr;
    Affine* world_ = nullptr;
    bool recovers_at_end_ = false;  ///< Of the current constraint.
};

}  // namespace solving
}  // namespace kineo::detail

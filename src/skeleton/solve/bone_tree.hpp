#pragma once

#include <span>

#include "kineo/skeleton/skeleton_pose.hpp"
#include "skeleton/solve/bone_arrays.hpp"
#include "skeleton/solve/inherit.hpp"
#include "skeleton/solve/solver_tables.hpp"

namespace kineo::detail {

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
    [[nodiscard]] bool active(BoneId bone) const { return bones_.active[index(bone)] != 0; }
    [[nodiscard]] Inherit inherit(BoneId bone) const { return bones_.inherit[index(bone)]; }
    /// For a bone that is not stale.
    [[nodiscard]] Parentage parentage(BoneId bone);
    [[nodiscard]] Affine parent_world(BoneId bone) {
        const BoneId parent = tables_.parents[index(bone)];
        return parent == BoneId::none ? Affine{} : world(parent);
    }

    /// The local values, as the constraints so far have left them.
    [[nodiscard, gnu::always_inline]] BoneTransform local(BoneId bone) {
        settle(bone);
        return locals_->get(bone);
    }
    /// Computes the bone's world matrix too. The bone must not be stale.
    void set_local(BoneId bone, const BoneTransform& values);
    /// Sets the rotation as its cosine and sine. The bone has no shear, and `scale` is its own, with a positive X.
    /// Call `end_headings` after the last.
    void set_heading(BoneId bone, Vec2 heading, Vec2 scale) {
        const Vec2 x = heading * scale.x;
        const Vec2 y = perpendicular(heading) * scale.y;
        bones_.axes[index(bone)] = {x.x, x.y, y.x, y.y};
        deferred_[index(bone)] = Deferred::rotation;
    }
    /// Takes the place of `begin_constraint` and `end_constraint`. Each bone is a child of the one before.
    void end_headings(std::span<const BoneId> bones);

    /// A constraint may write to this, for one of its own bones, and then calls `set_world_done`.
    Affine& world(BoneId bone) {
        if (bones_.states[index(bone)] == BoneState::stale) compute_with_ancestors(bone);
        return bones_.world[index(bone)];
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
    void read_locals_from(const BoneColumns& columns);
    [[nodiscard]] BoneColumns& writable_locals();
    void compute(BoneId bone) {
        if (bones_.is_usual(index(bone))) [[likely]] {
            bones_.compute_usual(index(bone));
        } else {
            compute_in_any_mode(bone);
        }
    }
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
    const BoneColumns* locals_ = nullptr;  ///< The pose's own, until a constraint first changes one.
    BoneArrays bones_;
    Deferred* deferred_ = nullptr;
    bool recovers_at_end_ = false;  ///< Of the current constraint.
};

}  // namespace solving
}  // namespace kineo::detail

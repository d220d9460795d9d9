#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kineo/model/geometry.hpp"
#include "kineo/skeleton/local_pose.hpp"

namespace kineo {

namespace detail {

enum class BoneState : std::uint8_t;
enum class Deferred : std::uint8_t;

/// A bone's axes in its parent's space.
struct BoneAxes {
    float a, b, c, d;
};

/// What solving works in.
struct SolverMemory {
    LocalPose working{};        ///< What constraints change: its bones, or all of it.
    bool uses_working = false;  ///< All of `working` is in use.
    std::vector<BoneAxes> axes{};
    std::vector<BoneState> states{};
    std::vector<Deferred> deferred{};
    std::vector<std::array<Affine, 2>>
        to_recover{};  ///< For a deferred recovery: the parent's world matrix and the bone's.
    std::vector<BoneId> ancestors{};
    std::vector<Vec2> path_points{};
    std::vector<float> path_ends{};
    std::vector<float> path_gaps{};
};

}  // namespace detail

/// A skeleton at one moment, in its own space. Blending fills `local`, the game may edit that, and `solve` fills
/// `world`. Ids that the skeleton lacks give nothing.
///
/// It is the caller's buffer. One can serve any number of characters in turn, and allocates only while it grows.
struct SkeletonPose {
    LocalPose local{};            ///< Solving leaves it as it is.
    std::vector<Affine> world{};  ///< For each bone. Always finite, and all zeros for a bone that is not active.
    detail::SolverMemory memory{};

    /// The bone's world matrix; the identity if there is no such bone.
    [[nodiscard]] Affine operator[](BoneId bone) const {
        const auto at = static_cast<std::uint32_t>(bone);
        return at < world.size() ? world[at] : Affine{};
    }

    /// `local` after its sliders, with its nested skeletons placed. Read the colours, pictures, draw order and active
    /// bones of a solved pose from this.
    [[nodiscard]] const LocalPose& shown() const { return memory.uses_working ? memory.working : local; }

    /// What the slot shows. It is `none` too if its bone is not active, or its picture is missing.
    [[nodiscard]] AttachmentId attachment(SlotId slot) const;

    /// Writes the vertices of what the slot shows at the start of `out`: a quad's four corners, those of a mesh, box,
    /// clipping polygon or path, or a point. Returns how many it has, and writes nothing if they do not fit.
    std::size_t write_vertices(SlotId slot, std::span<Vec2> out) const;
    [[nodiscard]] std::vector<Vec2> vertices(SlotId slot) const;

    /// The position and rotation of the point that the slot shows, if it shows one.
    [[nodiscard]] std::optional<Transform> point(SlotId slot) const;
};

/// Computes the bones' world matrices, and runs every constraint but physics. The result depends on `local` alone, and
/// has the same bits on every platform.
void solve(SkeletonPose& pose);

/// Edits of `pose.local` in the skeleton's space, to make before solving. Each solves the pose to find the bone's
/// parent, so edit parents first.
///
/// Puts the bone's origin at `position`. This is how to move an IK target.
void move_bone(SkeletonPose& pose, BoneId bone, Vec2 position);
/// Turns the bone's X axis towards `target`, by `weight` of the way.
void aim_bone(SkeletonPose& pose, BoneId bone, Vec2 target, float weight = 1);

}  // namespace kineo

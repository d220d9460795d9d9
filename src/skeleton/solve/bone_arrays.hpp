#pragma once

#include <cstdint>

#include "kineo/skeleton/skeleton_pose.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {

enum class BoneState : std::uint8_t {
    stale,    ///< Its world matrix is yet to be computed. So are those of its descendants.
    current,  ///< Its world matrix is right, until a constraint moves an ancestor.
    held,     ///< Its world matrix is a constraint's result, which a move of its ancestors must not replace.
};

namespace solving {

/// What world matrices are computed from and into. Each array has an item for each bone.
struct BoneArrays {
    const std::uint8_t* active = nullptr;
    const Inherit* inherit = nullptr;
    const BoneId* carriers = nullptr;  ///< As in `SolverTables`.
    const float* xs = nullptr;         ///< These three are the local values, as the constraints so far have left them.
    const float* ys = nullptr;
    BoneAxes* axes = nullptr;
    BoneState* states = nullptr;
    Affine* world = nullptr;

    [[nodiscard]] Affine local_matrix(std::size_t i) const {
        return {axes[i].a, axes[i].b, axes[i].c, axes[i].d, xs[i], ys[i]};
    }

    /// Whether the bone is active and inherits everything from a parent, as most do.
    [[nodiscard]] bool is_usual(std::size_t i) const {
        return carriers[i] != BoneId::none && inherit[i] == Inherit::normal && active[i] != 0;
    }

    /// Its parent must not be stale.
    void compute_usual(std::size_t i) const {
        world[i] = world[index(carriers[i])] * local_matrix(i);
        states[i] = BoneState::current;
    }
};

}  // namespace solving
}  // namespace kineo::detail

#pragma once

#include <optional>

#include "kineo/model/constraints.hpp"
#include "skeleton/solve/vectors.hpp"

// From a bone's local values to its world matrix and back, in every inherit mode.
namespace kineo::detail::solving {

/// What a bone's world matrix depends on, beside its local values.
struct Parentage {
    Affine parent{};  ///< The identity for a root.
    Inherit inherit = Inherit::normal;
    bool inherits_translation = true;
    bool parent_reversed = false;  ///< The parent's X axis points backwards because its own scale is negative.
};

/// The matrix from a bone's space to its parent's.
[[nodiscard]] inline Affine local_matrix(const BoneTransform& local) {
    const Vec2 x = direction(local.rotation + local.shear_x);
    const Vec2 y = local.shear_y == local.shear_x ? x : direction(local.rotation + local.shear_y);
    return from_axes(x * local.scale_x, perpendicular(y) * local.scale_y, {local.x, local.y});
}

/// The parent's axes made square, as `Inherit::no_rotation_or_reflection` takes them.
[[nodiscard]] Affine unreflected_axes(const Affine& parent);

[[nodiscard]] Affine world_matrix(const Parentage& from, const BoneTransform& local);

/// Local values for this world matrix; nothing if the parent is singular. `animated_rotation` is the bone's before any
/// constraint.
[[nodiscard]] std::optional<BoneTransform> recover_local(const Parentage& from, const Affine& world, Recovery recovery,
                                                         float animated_rotation);

[[nodiscard]] constexpr bool is_no_scale(Inherit inherit) {
    return inherit == Inherit::no_scale || inherit == Inherit::no_scale_or_reflection;
}

}  // namespace kineo::detail::solving

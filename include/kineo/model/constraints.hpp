#pragma once

#include <cstdint>

#include "kineo/model/asset.hpp"
#include "kineo/model/bones.hpp"

// What moves bones after the clips have been blended. Ids and ranges index the arrays of a `Skeleton`.
namespace kineo {

enum class ConstraintKind : std::uint8_t { ik, transform, path, physics, slider };

/// What clips can set on a constraint. Each kind reads its own members.
struct ConstraintValues {
    float mix = 1;       ///< IK, physics and sliders.
    float softness = 0;  ///< IK.

    // Transform constraints; paths have the first three.
    float mix_rotation = 1;
    float mix_x = 1;
    float mix_y = 1;
    float mix_scale_x = 1;
    float mix_scale_y = 1;
    float mix_shear_y = 1;

    // Paths.
    float position = 0;
    float spacing = 0;

    // Physics.
    float inertia = 1;
    float strength = 100;
    float damping = 1;
    float mass = 1;
    float wind = 0;     ///< Towards +x.
    float gravity = 0;  ///< Towards +y.

    float time = 0;  ///< A slider's, in seconds.

    // IK.
    bool bend_positive = true;  ///< The lower bone turns from the upper by a positive angle: clockwise on screen.
    bool compress = false;
    bool stretch = false;

    friend constexpr bool operator==(const ConstraintValues&, const ConstraintValues&) = default;
};

/// What constraints of every kind have.
struct Constraint {
    NameRef name{};
    ConstraintKind kind = ConstraintKind::ik;
    std::uint32_t settings = 0;  ///< Its index in the kind's own array, such as `ik_settings`.
    /// In `bone_lists`: the bones that it moves. IK has one, or a parent and its child; physics one; a slider none.
    Range bones{};
    /// The bone that it follows. For a path, the bone of its slot; for physics, its own; a slider may have none.
    BoneId target = BoneId::none;
    ConstraintValues setup{};
    bool needs_set = false;  ///< It is active only if a worn set lists it.
};

/// What happens to a bone's Y scale when a constraint stretches it along X.
enum class StretchY : std::uint8_t { none, uniform, volume };

struct IkSettings {
    StretchY stretch_y = StretchY::none;
    /// It turns world matrices and leaves local values alone, with no softness or stretch.
    bool in_world = false;
};

/// A number that a constraint reads from a bone or writes to one.
enum class BoneProperty : std::uint8_t { rotation, x, y, scale_x, scale_y, shear_y };

/// Writes to_offset + (the value read − from_offset) × scale.
struct PropertyMapping {
    BoneProperty from = BoneProperty::rotation;
    BoneProperty to = BoneProperty::rotation;
    float from_offset = 0;
    float to_offset = 0;
    float scale = 1;
    float max = 1;  ///< With `clamp`, the result is kept between `to_offset` and this.
};

struct TransformSettings {
    BoneTransform offsets{.scale_x = 0, .scale_y = 0};  ///< Added to the target's values. `shear_x` is unused.
    bool local_source = false;                          ///< It reads the target's local values, not its world's.
    bool local_target = false;                          ///< It writes local values.
    bool additive = false;                              ///< It adds to the bones' values.
    /// It applies `mappings` in order. If not, each property follows the same one, and both `local` flags are equal.
    bool mapped = false;
    bool clamp = false;
    Range mappings{};  ///< In `mappings`.
};

enum class PathPosition : std::uint8_t { fixed, fraction };
enum class PathSpacing : std::uint8_t { length, fixed, fraction, proportional };
enum class PathRotation : std::uint8_t { tangent, chain, chain_scale };

struct PathSettings {
    SlotId slot{};  ///< Shows the path.
    PathPosition position_mode = PathPosition::fraction;
    PathSpacing spacing_mode = PathSpacing::length;
    PathRotation rotation_mode = PathRotation::tangent;
    float rotation = 0;
};

struct PhysicsSettings {
    // How much each spring moves the bone.
    float x = 0;
    float y = 0;
    float rotation = 0;
    float scale_x = 0;
    float shear_x = 0;

    float limit = 5000;                   ///< The fastest movement that it feels, in pixels a second.
    float reference_scale = 100;          ///< The length, in pixels, to which wind and gravity refer.
    std::uint32_t steps_per_second = 60;  ///< From 1 to 255.
    StretchY stretch_y = StretchY::none;
    bool interpolates = false;  ///< The springs are shown between their steps.
};

/// Lays a clip over the pose, at the time `ConstraintValues::time`. With a target bone the time is instead
/// to + (its property − from) × scale.
struct SliderSettings {
    ClipId clip{};
    bool loop = false;
    bool additive = false;
    BoneProperty property = BoneProperty::rotation;
    bool local = false;
    float from = 0;
    float to = 0;
    float scale = 1;
};

/// How a bone's local values are found again after a constraint has changed its world matrix.
enum class Recovery : std::uint8_t {
    exact,
    approximate,             ///< As if the bone inherited everything; not exact under shear or reflection.
    approximate_by_inherit,  ///< Likewise, but it heeds the inherit mode, and the shear has the other sign.
};

/// The details in which editors, and their versions, pose the same skeleton differently.
struct SkeletonRules {
    Recovery recovery = Recovery::exact;
    /// A bone that is computed again, because a constraint moved an ancestor, loses what earlier constraints did to it.
    bool rebuild_forgets = false;

    bool ik_ignores_inherit = false;       ///< One bone aims as if its inherit mode were normal.
    bool ik_needs_normal_inherit = false;  ///< Two bones do nothing unless both have the normal inherit mode.
    bool ik_stretch_zeroes_y = true;       ///< With `stretch`, the lower of two bones moves onto the upper's X axis.
    bool ik_zeroes_shear = false;          ///< The upper of two bones loses its shear.

    /// Unmapped transform constraints skip a negative scale mix, a local scale that is not positive, and an absolute
    /// local shear.
    bool transform_positive_only = false;
    bool transform_wraps_local = true;  ///< Unmapped ones take local angles the short way round.

    bool path_positive_only = false;    ///< A path needs a positive mix, and leaves no gap for a bone of no length.
    bool path_scales_position = false;  ///< A fixed position grows with a path that has constant speed.
    bool path_clamps_spacing = false;   ///< In `PathSpacing::length`, a gap is never negative.

    /// Additive layers add to transform, path and slider mixes, path positions, wind and gravity.
    bool adds_to_constraints = false;
};

}  // namespace kineo

#include "skeleton/solve/inherit.hpp"

namespace kineo::detail::solving {
namespace {

/// A bone's world axes are `axes` times its local ones, taken at the rotation `angle` + `winding` × its own.
struct Basis {
    Affine axes{};
    float angle = 0;
    float winding = 1;
    float y_sign = 1;  ///< Multiplies its Y scale.
};

bool has_no_x_axis(const Affine& m) { return dot(x_axis(m), x_axis(m)) <= 0.0001F; }

Basis unscaled_basis(const Affine& parent, float rotation, bool reflects) {
    const Vec2 heading = along_axes(parent, direction(rotation));
    const float size = length(heading);
    const Vec2 x = size > 0.00001F ? heading * (1 / size) : Vec2{};
    return {.axes = from_axes(x, reflects ? -perpendicular(x) : perpendicular(x)), .winding = 0};
}

Basis inherited_basis(const Parentage& from, float rotation) {
    const Affine& parent = from.parent;
    const bool mirrored = determinant(parent) < 0;
    switch (from.inherit) {
        case Inherit::normal: return {parent};
        case Inherit::only_translation: return {};
        case Inherit::no_rotation_or_reflection:
            return {unreflected_axes(parent),
                    has_no_x_axis(parent) ? angle_of(y_axis(parent)) - quarter_turn : -angle_of(x_axis(parent))};
        case Inherit::no_scale: return unscaled_basis(parent, rotation, mirrored);
        case Inherit::no_scale_or_reflection: return unscaled_basis(parent, rotation, false);
        case Inherit::counter_rotated:
            return {parent, -angle_of(x_axis(parent)) - (from.parent_reversed ? half_turn : 0)};
        case Inherit::angle_and_reflection:
            return {{}, angle_of(x_axis(parent)), mirrored ? -1.F : 1.F, mirrored ? -1.F : 1.F};
        case Inherit::angle: return {{}, angle_of(x_axis(parent)), mirrored ? -1.F : 1.F};
    }
    return {};
}

Affine axes_within(const Affine& basis, const Affine& world) {
    return from_axes(in_axes(basis, x_axis(world)), in_axes(basis, y_axis(world)));
}

std::optional<BoneTransform> recover_exactly(const Parentage& from, const Affine& world) {
    const float heading = is_no_scale(from.inherit) ? angle_of(in_axes(from.parent, x_axis(world))) : 0;
    const Basis basis = inherited_basis(from, heading);
    if (singular(basis.axes)) return std::nullopt;

    const Affine axes = axes_within(basis.axes, world);
    const float y_sign = determinant(axes) < 0 ? -1.F : 1.F;
    const float scale_x = length(x_axis(axes));
    const float y_angle = angle_of(y_axis(axes) * y_sign) - quarter_turn;
    const float x_angle = scale_x == 0 ? y_angle : angle_of(x_axis(axes));
    return BoneTransform{.rotation = heading + (x_angle - basis.angle) * basis.winding,
                         .scale_x = scale_x,
                         .scale_y = length(y_axis(axes)) * y_sign * basis.y_sign,
                         .shear_y = wrap_angle(y_angle - x_angle)};
}

BoneTransform decompose_approximately(const Affine& axes, float shear_sign) {
    const float scale_x = length(x_axis(axes));
    if (scale_x <= 0.0001F) {
        return {.rotation = quarter_turn - angle_of(y_axis(axes)), .scale_x = 0, .scale_y = length(y_axis(axes))};
    }
    return {.rotation = angle_of(x_axis(axes)),
            .scale_x = scale_x,
            .scale_y = determinant(axes) / scale_x,
            .shear_y = shear_sign * angle_of({determinant(axes), dot(x_axis(axes), y_axis(axes))})};
}

std::optional<BoneTransform> recover_by_inherit(const Parentage& from, const Affine& world, float rotation) {
    const Basis basis = inherited_basis(from, rotation);
    if (singular(basis.axes)) return std::nullopt;
    Affine axes = axes_within(basis.axes, world);
    if (from.inherit == Inherit::no_rotation_or_reflection && determinant(from.parent) < 0) {
        axes = Affine::scaling({1, -1}) * axes;
    }
    return decompose_approximately(axes, -1);
}

}  // namespace

Affine unreflected_axes(const Affine& parent) {
    if (has_no_x_axis(parent)) return from_axes({}, {-parent.c, parent.d});
    const Vec2 x = x_axis(parent);
    return from_axes(x, perpendicular(x) * (std::abs(determinant(parent)) / dot(x, x)));
}

Affine world_matrix(const Parentage& from, const BoneTransform& local) {
    const Basis basis = inherited_basis(from, local.rotation);
    BoneTransform turned = local;
    turned.rotation = basis.angle + basis.winding * local.rotation;
    turned.scale_y *= basis.y_sign;
    Affine world = basis.axes * local_matrix(turned);
    const Vec2 position{local.x, local.y};
    set_origin(world, from.inherits_translation ? from.parent * position : position);
    return world;
}

std::optional<BoneTransform> recover_local(const Parentage& from, const Affine& world, Recovery recovery,
                                           float animated_rotation) {
    if (singular(from.parent)) return std::nullopt;
    std::optional<BoneTransform> local;
    switch (recovery) {
        case Recovery::exact: local = recover_exactly(from, world); break;
        case Recovery::approximate: local = decompose_approximately(axes_within(from.parent, world), 1); break;
        case Recovery::approximate_by_inherit: local = recover_by_inherit(from, world, animated_rotation); break;
    }
    if (local) {
        const Vec2 position =
            from.inherits_translation ? in_axes(from.parent, origin(world) - origin(from.parent)) : origin(world);
        local->x = position.x;
        local->y = position.y;
    }
    return local;
}

}  // namespace kineo::detail::solving

#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>

#include "kineo/graph/graph.hpp"
#include "kineo/model/skeleton.hpp"
#include "model/asset_data.hpp"

// The structs that a pack stores, member by member in the order of their declarations. To change one is to change the
// format: raise `pack_version`, go on reading the old form, and correct docs/reference/pack-format.md.
namespace kineo::detail {

template <class T, class... Others>
inline constexpr bool is_any_of = (std::is_same_v<T, Others> || ...);

/// 0 if it is not a stored struct. A wrong count does not compile.
template <class T>
consteval int member_count() {
    if (is_any_of<T, NameRef, DrawOrder, SlotFolder, ColorMatrixFilter>) return 1;
    if (is_any_of<T, Vec2, Size, Range, Region, RegionSource, Drawing, ColorTransform, Paint, ColorChange, FrameEvent,
                  RigAnchor, BlurFilter, Placeholder, SetEntry, IkSettings, Deform, SlotMove, NestedClip, Mirror>)
        return 2;
    if (is_any_of<T, Part, Point, ShapeMotion, TextureSource, SlotColors, Influence, Vertices, Sequence, Condition>)
        return 3;
    if (is_any_of<T, Rect, Color, Borders, Frame, Group, AttachmentPicture, AttachmentSet, ClipVariant>) return 4;
    if (is_any_of<T, NamedRegion, Shape, Motion, PathSettings, TimelineKey, SkeletonTimeline>) return 5;
    if (is_any_of<T, Affine, Slot, PropertyMapping, GraphState>) return 6;
    if (is_any_of<T, FrameExtras, ShadowFilter, BoneTransform, Bone, Constraint, TransformSettings, Parameter>)
        return 7;
    if (is_any_of<T, SliderSettings, NestedSkeleton>) return 8;
    if (is_any_of<T, Transition, GraphBuilder>) return 9;
    if (is_any_of<T, Clip, PhysicsSettings>) return 10;
    if (is_any_of<T, SkeletonRules>) return 12;
    if (is_any_of<T, Attachment>) return 18;
    return is_any_of<T, ConstraintValues> ? 20 : 0;
}

/// The last enumerator of each one-byte enum that is stored outside a plain array. The validator checks the others.
constexpr auto last_of(ShapeKind /*unused*/) { return ShapeKind::polygon; }
constexpr auto last_of(Premultiplied /*unused*/) { return Premultiplied::detect; }
constexpr auto last_of(Sampling /*unused*/) { return Sampling::bilinear; }
constexpr auto last_of(Recovery /*unused*/) { return Recovery::approximate_by_inherit; }
constexpr auto last_of(ParameterType /*unused*/) { return ParameterType::trigger; }
constexpr auto last_of(Comparison /*unused*/) { return Comparison::greater_or_equal; }
constexpr auto last_of(When /*unused*/) { return When::requested; }

template <class T>
concept StoredStruct = member_count<std::remove_const_t<T>>() > 0;

/// Calls `visit` once, with all the members.
template <StoredStruct T>
void with_members(T& item, auto&& visit) {
#define KINEO_MEMBERS(count, ...)                                      \
    if constexpr (member_count<std::remove_const_t<T>>() == (count)) { \
        auto& [__VA_ARGS__] = item;                                    \
        visit(__VA_ARGS__);                                            \
    }
    KINEO_MEMBERS(1, a)
    KINEO_MEMBERS(2, a, b)
    KINEO_MEMBERS(3, a, b, c)
    KINEO_MEMBERS(4, a, b, c, d)
    KINEO_MEMBERS(5, a, b, c, d, e)
    KINEO_MEMBERS(6, a, b, c, d, e, f)
    KINEO_MEMBERS(7, a, b, c, d, e, f, g)
    KINEO_MEMBERS(8, a, b, c, d, e, f, g, h)
    KINEO_MEMBERS(9, a, b, c, d, e, f, g, h, i)
    KINEO_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
    KINEO_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    KINEO_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    KINEO_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
#undef KINEO_MEMBERS
}

/// Calls `visit` with each number, flag and enum in a plain struct, however deep.
template <class T>
void for_each_scalar(const T& item, const auto& visit) {
    if constexpr (StoredStruct<T>) {
        with_members(item, [&](const auto&... members) { (for_each_scalar(members, visit), ...); });
    } else if constexpr (requires { item.size(); }) {
        for (const auto& element : item) for_each_scalar(element, visit);
    } else {
        static_assert(std::is_scalar_v<T> || std::is_same_v<T, Flicks>);
        visit(item);
    }
}

}  // namespace kineo::detail

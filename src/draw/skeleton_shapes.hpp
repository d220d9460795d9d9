#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "draw/outline.hpp"
#include "kineo/skeleton/skeleton_pose.hpp"

// A solved skeleton's boxes, points and pictures, as a frame's shapes, points and parts.
namespace kineo::detail {

/// What a skeleton's `Layout` refers to.
[[nodiscard]] inline Rect skeleton_box(const Asset& asset) {
    return asset.clips().empty() ? Rect{} : asset.clips().front().box;
}

/// Whether the asset's skeleton has a box of that name, or any.
[[nodiscard]] bool has_box(const Asset& asset, PlacedPose::Name name);
/// Whether it has a point or a bone whose name has this `text_hash`.
[[nodiscard]] bool has_skeleton_point(const Asset& asset, std::uint64_t name_hash);
/// From that point's space to the skeleton's. Nothing if no slot shows it, or its bone is not active.
[[nodiscard]] std::optional<Affine> skeleton_point(const SkeletonPose& pose, std::uint64_t name_hash);

/// The bounds of the pictures that show, uncut by clipping polygons.
[[nodiscard]] Rect picture_bounds(const SkeletonPose& pose, const Affine& matrix);
/// Whether a triangle of one of those pictures is over the point.
[[nodiscard]] bool has_picture_at(const SkeletonPose& pose, const Affine& matrix, Vec2 point);

/// Whether `test(name, outline)` is true of any box of that name that shows. `make_room(count)` gives a span for its
/// vertices.
template <class MakeRoom, class Test>
bool any_box(const SkeletonPose& pose, const Affine& matrix, PlacedPose::Name name, const MakeRoom& make_room,
             const Test& test) {
    const Skeleton* skeleton = pose.local.asset.skeleton();
    const std::span<const AttachmentId> shown = pose.shown().attachments;
    for (std::uint32_t slot = 0; skeleton != nullptr && slot < shown.size(); ++slot) {
        if (shown[slot] == AttachmentId::none) continue;
        const Attachment& box = (*skeleton)[shown[slot]];
        if (box.kind != AttachmentKind::box || (name && skeleton->name(box) != *name)) continue;
        const std::span<Vec2> vertices = make_room(box.vertices.count());
        if (pose.write_vertices(SlotId{slot}, vertices) == 0) continue;
        Vec2 sum{};
        for (Vec2& vertex : vertices) {
            vertex = matrix * vertex;
            sum = sum + vertex;
        }
        if (test(skeleton->name(box), Outline{sum * (1 / static_cast<float>(vertices.size())), 0, vertices}))
            return true;
    }
    return false;
}

}  // namespace kineo::detail

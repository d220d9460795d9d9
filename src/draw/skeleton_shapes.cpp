#include "draw/skeleton_shapes.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "draw/prepared_frames.hpp"
#include "kineo/model/thread_scratch.hpp"
#include "model/skeleton_data.hpp"

namespace kineo::detail {
namespace {

/// Whether `test(attachment, vertices)` is true of any quad or mesh that shows and is not quite clear.
template <class Test>
bool any_picture(const SkeletonPose& pose, const Affine& matrix, const Test& test) {
    auto& vertices = thread_scratch<std::vector<Vec2>, struct PictureVertices>();
    const Skeleton* skeleton = pose.local.asset.skeleton();
    for (std::uint32_t slot = 0; skeleton != nullptr && slot < skeleton->slots.size(); ++slot) {
        const AttachmentId id = pose.attachment(SlotId{slot});
        if (id == AttachmentId::none) continue;
        const Attachment& shown = (*skeleton)[id];
        const bool is_quad = shown.kind == AttachmentKind::quad;
        if (!is_quad && shown.kind != AttachmentKind::mesh) continue;
        const SlotColors& colors = pose.shown().colors[slot];
        if (colors.light[3] * shown.color[3] + colors.add[3] <= 0) continue;
        vertices.resize(is_quad ? 4 : shown.vertices.count());
        pose.write_vertices(SlotId{slot}, vertices);
        for (Vec2& vertex : vertices) vertex = matrix * vertex;
        if (test(shown, std::span<const Vec2>{vertices})) return true;
    }
    return false;
}

std::span<const SkeletonPoint> points_named(const Asset& asset, std::uint64_t name_hash) {
    const std::span<const SkeletonPoint> all = PreparedFrames::of(AssetData::of(asset)).skeleton_points;
    const auto found = std::ranges::equal_range(all, name_hash, {}, &SkeletonPoint::name_hash);
    return {found.begin(), found.end()};
}

}  // namespace

bool has_box(const Asset& asset, PlacedPose::Name name) {
    const Skeleton* skeleton = asset.skeleton();
    return skeleton != nullptr &&
           std::ranges::any_of(PreparedFrames::of(AssetData::of(asset)).skeleton_boxes,
                               [&](AttachmentId box) { return !name || skeleton->name(box) == *name; });
}

bool has_skeleton_point(const Asset& asset, std::uint64_t name_hash) {
    return asset.skeleton() != nullptr && !points_named(asset, name_hash).empty();
}

std::optional<Affine> skeleton_point(const SkeletonPose& pose, std::uint64_t name_hash) {
    if (pose.world.empty()) return std::nullopt;
    const LocalPose& shown = pose.shown();
    for (const SkeletonPoint& point : points_named(pose.local.asset, name_hash)) {
        const bool is_bone = point.slot == SlotId::none;
        if (!is_bone && shown.attachments[index(point.slot)] != point.attachment) continue;
        if (shown.outfit.active_bones[index(point.bone)] != 0) return pose[point.bone] * point.matrix;
    }
    return std::nullopt;
}

Rect picture_bounds(const SkeletonPose& pose, const Affine& matrix) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Vec2 low{infinity, infinity};
    Vec2 high = -low;
    any_picture(pose, matrix, [&](const Attachment& /*shown*/, std::span<const Vec2> vertices) {
        for (const Vec2 vertex : vertices) {
            low = {std::min(low.x, vertex.x), std::min(low.y, vertex.y)};
            high = {std::max(high.x, vertex.x), std::max(high.y, vertex.y)};
        }
        return false;
    });
    return bounds(Quad{low, high, low, high});
}

bool has_picture_at(const SkeletonPose& pose, const Affine& matrix, Vec2 point) {
    return any_picture(pose, matrix, [&](const Attachment& shown, std::span<const Vec2> vertices) {
        if (shown.kind == AttachmentKind::quad) return overlaps(Outline{.vertices = vertices}, Outline{point});
        for (auto rest = slice(pose.local.asset.skeleton()->indices, shown.triangles); !rest.empty();
             rest = rest.subspan(3)) {
            const std::array triangle{vertices[rest[0]], vertices[rest[1]], vertices[rest[2]]};
            if (overlaps(Outline{.vertices = triangle}, Outline{point})) return true;
        }
        return false;
    });
}

}  // namespace kineo::detail

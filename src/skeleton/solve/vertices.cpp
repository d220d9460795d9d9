#include <hwy/base.h>

#include "kineo/skeleton/skeleton_pose.hpp"
#include "skeleton/solve/kernels.hpp"
#include "skeleton/solve/vectors.hpp"

namespace kineo {
namespace detail::solving {
namespace {

Vec2 offset_at(std::span<const float> deform, std::size_t i) { return {deform[2 * i], deform[2 * i + 1]}; }

HWY_NOINLINE void place_vertices(std::span<const Vec2> positions, std::span<const float> deform, const Affine bone,
                                 Vec2* out) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
        out[i] = bone * (deform.empty() ? positions[i] : positions[i] + offset_at(deform, i));
    }
}

HWY_NOINLINE void skin_deformed(const Skeleton& skeleton, const Vertices& vertices, std::span<const float> deform,
                                const Affine* world, Vec2* out) {
    const std::span<const Influence> influences = slice(skeleton.influences, vertices.influences);
    std::size_t i = 0;
    for (const std::uint32_t count : slice(skeleton.indices, vertices.influence_counts)) {
        Vec2 sum{};
        for (const std::size_t end = i + count; i < end; ++i) {
            const Influence& influence = influences[i];
            sum = sum + world[index(influence.bone)] * (influence.position + offset_at(deform, i)) * influence.weight;
        }
        *out++ = sum;
    }
}

/// What a slot shows, on an active bone of a solved pose.
struct SlotContent {
    const SkeletonData* skeleton = nullptr;
    AttachmentId id = AttachmentId::none;  ///< If `none`, the other members are null.
    const Attachment* attachment = nullptr;
    const AttachmentPicture* picture = nullptr;
    const Affine* bone = nullptr;

    [[nodiscard]] std::size_t vertex_count() const {
        if (attachment->kind == AttachmentKind::quad) return 4;
        return attachment->kind == AttachmentKind::point ? 1 : attachment->vertices.count();
    }
};

HWY_INLINE SlotContent content_of(const SkeletonPose& pose, SlotId slot) {
    const LocalPose& shown = pose.shown();
    const SkeletonData* skeleton = skeleton_of(shown.asset);
    if (skeleton == nullptr || index(slot) >= skeleton->slots.size()) [[unlikely]]
        return {};
    const std::size_t bone = index((*skeleton)[slot].bone);
    const AttachmentId id = shown.attachments[index(slot)];
    if (index(id) >= skeleton->attachments.size() || shown.outfit.active_bones[bone] == 0) return {};
    if (pose.world.size() != skeleton->bones.size()) [[unlikely]]
        return {};

    const Attachment& attachment = (*skeleton)[id];
    const AttachmentPicture* picture = nullptr;
    if (attachment.kind == AttachmentKind::quad || attachment.kind == AttachmentKind::mesh) {
        picture = attachment.pictures.count == 1 ? &skeleton->pictures[attachment.pictures.first] : &shown.picture(id);
        if (picture->missing) [[unlikely]]
            return {};
    }
    return {skeleton, id, &attachment, picture, &pose.world[bone]};
}

void write_mesh_vertices(const SkeletonPose& pose, const SlotContent& content, std::span<Vec2> out) {
    const Vertices& vertices = content.attachment->vertices;
    const std::span<const float> deform = pose.shown().deform(content.id);
    if (!vertices.weighted()) {
        place_vertices(slice(content.skeleton->positions, vertices.positions), deform, *content.bone, out.data());
    } else if (deform.empty()) {
        const SolverTables& tables = SolverTables::of(*content.skeleton);
        skin_blocks(tables, tables.attachment_blocks[index(content.id)], pose.world.data(), out);
    } else {
        skin_deformed(*content.skeleton, vertices, deform, pose.world.data(), out.data());
    }
}

}  // namespace
}  // namespace detail::solving

AttachmentId SkeletonPose::attachment(SlotId slot) const { return detail::solving::content_of(*this, slot).id; }

std::size_t SkeletonPose::write_vertices(SlotId slot, std::span<Vec2> out) const {
    const detail::solving::SlotContent content = detail::solving::content_of(*this, slot);
    if (content.id == AttachmentId::none) return 0;
    const std::size_t count = content.vertex_count();
    if (count > out.size()) return count;

    if (content.attachment->kind == AttachmentKind::quad) {
        const Affine bone = *content.bone;
        const Quad corners = content.picture->corners;
        for (std::size_t i = 0; i < corners.size(); ++i) out[i] = bone * corners[i];
    } else if (content.attachment->kind == AttachmentKind::point) {
        out[0] = *content.bone * content.attachment->position;
    } else {
        write_mesh_vertices(*this, content, out.first(count));
    }
    return count;
}

std::vector<Vec2> SkeletonPose::vertices(SlotId slot) const {
    std::vector<Vec2> out(write_vertices(slot, {}));
    write_vertices(slot, out);
    return out;
}

std::optional<Transform> SkeletonPose::point(SlotId slot) const {
    namespace solving = detail::solving;
    const solving::SlotContent content = solving::content_of(*this, slot);
    if (content.id == AttachmentId::none || content.attachment->kind != AttachmentKind::point) return std::nullopt;
    const Vec2 heading = solving::along_axes(*content.bone, solving::direction(content.attachment->rotation));
    return Transform{*content.bone * content.attachment->position, solving::angle_of(heading)};
}

}  // namespace kineo

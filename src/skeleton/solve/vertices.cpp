#include "kineo/skeleton/skeleton_pose.hpp"
#include "skeleton/solve/kernels.hpp"
#include "skeleton/solve/vectors.hpp"

namespace kineo {
namespace detail::solving {
namespace {

Vec2 deformed(Vec2 position, std::span<const float> deform, std::size_t i) {
    return deform.empty() ? position : position + Vec2{deform[2 * i], deform[2 * i + 1]};
}

void place_vertices(std::span<const Vec2> positions, std::span<const float> deform, const Affine bone, Vec2* out) {
    for (std::size_t i = 0; i < positions.size(); ++i) out[i] = bone * deformed(positions[i], deform, i);
}

void skin_each_vertex(const Skeleton& skeleton, const Vertices& vertices, std::span<const float> deform,
                      const Affine* world, Vec2* out) {
    const std::span<const Influence> influences = slice(skeleton.influences, vertices.influences);
    std::size_t i = 0;
    for (const std::uint32_t count : slice(skeleton.indices, vertices.influence_counts)) {
        Vec2 sum{};
        for (const std::size_t end = i + count; i < end; ++i) {
            const Influence& influence = influences[i];
            sum = sum + world[index(influence.bone)] * deformed(influence.position, deform, i) * influence.weight;
        }
        *out++ = sum;
    }
}

/// What a slot shows. It is false if that is nothing.
struct SlotContent {
    SlotContent(const SkeletonPose& pose, SlotId slot) : skeleton{skeleton_of(pose.shown().asset)} {
        const LocalPose& shown = pose.shown();
        if (skeleton == nullptr || index(slot) >= shown.attachments.size()) return;
        const std::size_t bone_index = index((*skeleton)[slot].bone);
        const AttachmentId held = shown.attachments[index(slot)];
        if (index(held) >= skeleton->attachments.size() || pose.world.size() != skeleton->bones.size() ||
            shown.outfit.active_bones[bone_index] == 0) {
            return;
        }
        attachment = &(*skeleton)[held];
        if (attachment->kind == AttachmentKind::quad || attachment->kind == AttachmentKind::mesh) {
            picture = &shown.picture(held);
            if (picture->missing) return;
        }
        id = held;
        bone = &pose.world[bone_index];
    }

    explicit operator bool() const { return id != AttachmentId::none; }

    [[nodiscard]] std::size_t vertex_count() const {
        if (attachment->kind == AttachmentKind::quad) return 4;
        return attachment->kind == AttachmentKind::point ? 1 : attachment->vertices.count();
    }

    const SkeletonData* skeleton;
    AttachmentId id = AttachmentId::none;
    const Attachment* attachment = nullptr;
    const AttachmentPicture* picture = nullptr;
    const Affine* bone = nullptr;
};

void write_mesh_vertices(const SkeletonPose& pose, const SlotContent& content, Vec2* out) {
    const Vertices& vertices = content.attachment->vertices;
    const std::span<const float> deform = pose.shown().deform(content.id);
    if (!vertices.weighted()) {
        place_vertices(slice(content.skeleton->positions, vertices.positions), deform, *content.bone, out);
        return;
    }
    const SolverTables& tables = SolverTables::of(*content.skeleton);
    if (const Range blocks = tables.attachment_blocks[index(content.id)]; blocks.count > 0 && deform.empty()) {
        skin_blocks(tables, blocks, pose.world.data(), out);
    } else {
        skin_each_vertex(*content.skeleton, vertices, deform, pose.world.data(), out);
    }
}

}  // namespace
}  // namespace detail::solving

AttachmentId SkeletonPose::attachment(SlotId slot) const { return detail::solving::SlotContent{*this, slot}.id; }

std::size_t SkeletonPose::write_vertices(SlotId slot, std::span<Vec2> out) const {
    const detail::solving::SlotContent content{*this, slot};
    if (!content) return 0;
    const std::size_t count = content.vertex_count();
    if (count > out.size()) return count;

    if (content.attachment->kind == AttachmentKind::quad) {
        detail::solving::place_vertices(content.picture->corners, {}, *content.bone, out.data());
    } else if (content.attachment->kind == AttachmentKind::point) {
        out[0] = *content.bone * content.attachment->position;
    } else {
        write_mesh_vertices(*this, content, out.data());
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
    const solving::SlotContent content{*this, slot};
    if (!content || content.attachment->kind != AttachmentKind::point) return std::nullopt;
    const Vec2 heading = solving::along_axes(*content.bone, solving::direction(content.attachment->rotation));
    return Transform{*content.bone * content.attachment->position, solving::angle_of(heading)};
}

}  // namespace kineo

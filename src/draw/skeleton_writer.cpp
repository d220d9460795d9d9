#include "draw/skeleton_writer.hpp"

#include <algorithm>
#include <array>

#include "draw/clipper.hpp"
#include "draw/mesh_writer.hpp"
#include "draw/skeleton_shapes.hpp"
#include "model/skeleton_data.hpp"

namespace kineo {
namespace detail {
namespace {

constexpr std::array<Vec2, 4> unit_square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<std::uint32_t, 6> two_triangles{0, 1, 2, 2, 3, 0};

bool has_picture(const Attachment& attachment) {
    return attachment.kind == AttachmentKind::quad || attachment.kind == AttachmentKind::mesh;
}

/// texel × light + (1 − texel) × dark is texel × (light − dark) + dark.
Paint paint_of(const Slot& slot, const SlotColors& colors, const Attachment& attachment) {
    Paint paint{{.add = colors.add}, slot.blend};
    for (std::size_t i = 0; i < 4; ++i) paint.color.mul[i] = colors.light[i] * attachment.color[i];
    for (std::size_t i = 0; slot.has_dark && i < 3; ++i) {
        paint.color.mul[i] -= colors.dark[i];
        paint.color.add[i] += colors.dark[i];
    }
    return paint;
}

/// Slots that fade one by one show through each other. But those that blend with the scene must stay in it.
bool needs_own_layer(const Skeleton& skeleton, const SkeletonPose& pose, bool is_faded, bool is_isolated) {
    if (!is_faded && !is_isolated) return false;
    int pictures = 0;
    for (const SlotId slot : pose.shown().draw_order) {
        const AttachmentId shown = pose.attachment(slot);
        if (shown == AttachmentId::none || !has_picture(skeleton[shown])) continue;
        if (!is_isolated && skeleton[slot].blend != Blend::normal) return false;
        ++pictures;
    }
    return pictures > 1;
}

/// The matrices are copies, so that the stores cannot change them.
void place(std::span<const Vec2> points, const Affine matrix, const Vec2* uvs, const Affine uv_matrix, Color color,
           Vertex* out) {
    for (std::size_t i = 0; i < points.size(); ++i) out[i] = {matrix * points[i], color, uv_matrix * uvs[i]};
}

Affine pixels_to_uvs(Size size) {
    const Vec2 extent = uv_extent(size);
    return Affine::scaling({1 / extent.x, 1 / extent.y});
}

class SlotWriter {
public:
    SlotWriter(ListWriter& writer, MeshWriter& meshes, const Skeleton& skeleton, const SkeletonPose& pose)
        : writer_{writer},
          meshes_{meshes},
          skeleton_{skeleton},
          pose_{pose},
          asset_{AssetData::of(pose.local.asset)},
          textures_{PreparedFrames::of(asset_).textures},
          clipper_{writer} {}

    void write(SlotId slot) {
        if (const AttachmentId id = pose_.attachment(slot); id != AttachmentId::none) {
            if (has_picture(skeleton_[id])) write_picture(slot, id);
            if (skeleton_[id].kind == AttachmentKind::clipping && clipping_ == nullptr) begin_clip(slot, skeleton_[id]);
        }
        if (clipping_ != nullptr && clipping_->end_slot == slot) clipping_ = nullptr;
    }

private:
    std::span<const Vec2> points_of(SlotId slot, std::size_t count) {
        std::vector<Vec2>& points = writer_.scratch().points;
        if (points.size() < count) points.resize(count);
        return std::span{points}.first(pose_.write_vertices(slot, points));
    }

    void begin_clip(SlotId slot, const Attachment& clipping) {
        const ClipArea inside = clipping.convex ? ClipArea::inside_hull : ClipArea::inside;
        clipper_.set_polygon(points_of(slot, clipping.vertices.count()), meshes_.matrix(),
                             clipping.inverse ? ClipArea::outside_hull : inside);
        clipping_ = &clipping;
    }

    void write_picture(SlotId slot, AttachmentId id) {
        const Attachment& attachment = skeleton_[id];
        const std::optional<MeshPaint> paint =
            meshes_.painted(paint_of(skeleton_[slot], pose_.shown().colors[index(slot)], attachment));
        if (!paint) return;

        const AttachmentPicture& picture = pose_.shown().picture(id);
        const PreparedTexture& original = textures_[index(asset_.regions[index(picture.region)].texture)];
        RunTexture texture = skinned(original, meshes_.skin());
        Affine uv_matrix = pixels_to_uvs(original.texture->size) * picture.uv_matrix;
        if (needs_other_uvs(original, meshes_.skin())) {
            const SkinnedRegion region = skinned_region(asset_, picture.region, meshes_.skin());
            if (region.place && region.place->kept.empty()) return;
            texture = region.texture;
            uv_matrix = pixels_to_uvs(authored_size(*original.texture)) *
                        (to_authored_pixels(asset_, picture.region) * picture.uv_matrix);
            if (region.place) uv_matrix = region.place->matrix() * uv_matrix;
        }

        const bool is_quad = attachment.kind == AttachmentKind::quad;
        const std::span<const Vec2> uvs = is_quad ? unit_square : slice(skeleton_.positions, attachment.uvs);
        const std::span<const std::uint32_t> indices =
            is_quad ? two_triangles : slice(skeleton_.indices, attachment.triangles);
        const std::span<const Vec2> points = points_of(slot, uvs.size());
        if (clipping_ != nullptr) {
            std::vector<Vertex>& unclipped = writer_.scratch().unclipped;
            unclipped.resize(points.size());
            place(points, meshes_.matrix(), uvs.data(), uv_matrix, paint->tint, unclipped.data());
            const Clipper::Written written = clipper_.clip(unclipped, indices);
            return meshes_.commit(written.vertices, written.triangles, texture, *paint);
        }
        const ListWriter::MeshRoom room = writer_.mesh_room(points.size(), indices.size() / 3);
        place(points, meshes_.matrix(), uvs.data(), uv_matrix, paint->tint, room.vertices);
        std::transform(indices.begin(), indices.end(), room.indices,
                       [first = room.first_vertex](std::uint32_t vertex) { return first + vertex; });
        meshes_.commit(points.size(), indices.size() / 3, texture, *paint);
    }

    ListWriter& writer_;
    MeshWriter& meshes_;
    const Skeleton& skeleton_;
    const SkeletonPose& pose_;
    const AssetData& asset_;
    std::span<const PreparedTexture> textures_;
    Clipper clipper_;
    const Attachment* clipping_ = nullptr;  ///< The one in force.
};

}  // namespace

void write_skeleton(ListWriter& writer, PlacedSprite& sprite, const SkeletonPose& pose, const Placement& placement) {
    const Asset& asset = pose.local.asset;
    const Skeleton* skeleton = asset.skeleton();
    if (skeleton == nullptr) return;
    writer.keep(asset);
    const Rect box = skeleton_box(asset);
    sprite.core.pivot = pivot_of(placement.layout, box);
    sprite.core.axes = sprite.core.axes.scaled(size_factor(placement.layout, box));

    MeshWriter meshes{writer, sprite, placement,
                      needs_own_layer(*skeleton, pose, sprite.core.has(Feature::faded), placement.isolated)};
    SlotWriter slots{writer, meshes, *skeleton, pose};
    for (const SlotId slot : pose.shown().draw_order) slots.write(slot);
    meshes.finish();
}

}  // namespace detail

void DrawList::add(const SkeletonPose& pose, const Placement& placement) {
    detail::ListWriter writer{*this};
    detail::PlacedSprite sprite = detail::placed_sprite(placement);
    if (pose.mirrored) sprite.core.axes = sprite.core.axes.scaled({-1, 1});
    detail::write_skeleton(writer, sprite, pose, placement);
}

}  // namespace kineo

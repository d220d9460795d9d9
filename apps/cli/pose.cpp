#include <vector>

#include "commands.hpp"
#include "json.hpp"
#include "kineo/play/player.hpp"
#include "paths.hpp"

namespace kineo::cli {
namespace {

Json flat_points(std::span<const Vec2> points, const Affine& matrix = {}) {
    Json list = Json::array();
    for (const Vec2 point : points) {
        const Vec2 moved = matrix * point;
        list.push_back(number(moved.x));
        list.push_back(number(moved.y));
    }
    return list;
}

Json describe_bones(const SkeletonPose& pose, const Skeleton& skeleton) {
    Json bones = Json::object();
    for (std::uint32_t i = 0; i < skeleton.bones.size(); ++i) {
        if (pose.shown().outfit.active_bones[i] == 0) continue;
        const Affine& m = pose.world[i];
        bones[std::string{skeleton.name(BoneId{i})}] = numbers({m.a, m.b, m.c, m.d, m.tx, m.ty});
    }
    return bones;
}

Json describe_picture(const SkeletonPose& pose, const Skeleton& skeleton, SlotId slot) {
    static constexpr Quad quad_uvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    static constexpr std::array<std::uint32_t, 6> quad_triangles{0, 1, 2, 2, 3, 0};
    const Asset& asset = pose.local.asset;
    const Attachment& attachment = skeleton[pose.attachment(slot)];
    const AttachmentPicture& picture = pose.shown().picture(pose.attachment(slot));
    const bool is_quad = attachment.kind == AttachmentKind::quad;
    const std::span uvs = is_quad ? quad_uvs : skeleton.positions.subspan(attachment.uvs.first, attachment.uvs.count);
    const std::span triangles =
        is_quad ? quad_triangles : skeleton.indices.subspan(attachment.triangles.first, attachment.triangles.count);
    SlotColors colors = pose.shown().colors[static_cast<std::uint32_t>(slot)];
    for (std::size_t i = 0; i < colors.light.size(); ++i) colors.light[i] *= attachment.color[i];

    return {{"name", skeleton.name(slot)},
            {"attachment", skeleton.name(attachment)},
            {"texture", to_utf8(native(asset.texture(asset.region(picture.region).texture).path).filename())},
            {"blend", to_string(skeleton[slot].blend)},
            {"color", numbers(colors.light)},
            {"add", numbers(colors.add)},
            {"dark", skeleton[slot].has_dark ? numbers(colors.dark) : Json{}},
            {"vertices", flat_points(pose.vertices(slot))},
            {"uvs", flat_points(uvs, picture.uv_matrix)},
            {"triangles", list_of(triangles, [](std::uint32_t vertex) { return vertex; })}};
}

/// Adds what the slot shows to the part of the report for its kind.
void add_slot(const SkeletonPose& pose, const Skeleton& skeleton, SlotId slot, Json& report) {
    if (pose.attachment(slot) == AttachmentId::none) return;
    const Attachment& attachment = skeleton[pose.attachment(slot)];
    const std::string name{skeleton.name(slot)};
    if (attachment.kind == AttachmentKind::quad || attachment.kind == AttachmentKind::mesh) {
        report["slots"].push_back(describe_picture(pose, skeleton, slot));
    } else if (const std::optional<Transform> point = pose.point(slot)) {
        report["points"][name] = numbers({point->position.x, point->position.y, point->rotation});
    } else if (attachment.kind == AttachmentKind::box) {
        report["boxes"][name] = flat_points(pose.vertices(slot));
    } else if (attachment.kind == AttachmentKind::clipping) {
        const Json end = attachment.end_slot == SlotId::none ? Json{} : Json(skeleton.name(attachment.end_slot));
        report["clipping"][name] = {{"end", end}, {"vertices", flat_points(pose.vertices(slot))}};
    }
}

Json fired_events(const Asset& asset, const PoseArguments& arguments) {
    Json names = Json::array();
    if (!arguments.clip) return names;
    Player player{asset};
    player.play(asset.find(*arguments.clip), {.loop = arguments.loop});
    Events events;
    player.advance(arguments.at, events);
    for (const Event& event : events) {
        if (event.kind == EventKind::authored) names.push_back(event.name);
    }
    return names;
}

}  // namespace

void pose(const Source& source, const PoseArguments& arguments) {
    const Asset asset = source.load();
    const SkeletonPose posed = pose_skeleton(source, asset, arguments);
    const Skeleton& skeleton = *asset.skeleton();
    Json report{{"bones", describe_bones(posed, skeleton)},
                {"slots", Json::array()},
                {"points", Json::object()},
                {"boxes", Json::object()},
                {"clipping", Json::object()},
                {"events", fired_events(asset, arguments)}};
    for (const SlotId slot : posed.shown().draw_order) add_slot(posed, skeleton, slot, report);
    print(report);
}

}  // namespace kineo::cli

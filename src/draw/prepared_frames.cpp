#include "draw/prepared_frames.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "draw/colors.hpp"
#include "draw/snapping.hpp"
#include "kineo/model/skeleton.hpp"
#include "model/fingerprint.hpp"
#include "model/portable_math.hpp"
#include "model/skeleton_data.hpp"
#include "model/sort.hpp"

namespace kineo::detail {
namespace {

struct AuthoredFrames : PreparedFrames {
    explicit AuthoredFrames(const AssetData& asset) : PreparedFrames{asset, true} {}
};

RunKey key_from(const Fingerprint& hash) {
    constexpr RunKey never_zero = blend_bits + 1;
    return (hash.value() & ~blend_bits) | never_zero;
}

PreparedTexture prepare_authored_texture(const Texture& texture) {
    PreparedTexture prepared = PreparedTexture::of(texture);
    if (!texture.source) return prepared;
    Fingerprint hash;
    hash.add(prepared.path_hash);
    hash.add(texture.source->size);
    prepared.key = key_from(hash);
    return prepared;
}

PreparedQuad prepare_quad(const AssetData& asset, const Part& part, const VisibleRegion& region, const Affine& m) {
    const auto& [low, high, uv_low, uv_high] = region;
    return PreparedQuad::of({m * low, m * Vec2{high.x, low.y}, m * high, m * Vec2{low.x, high.y}}, {uv_low, uv_high},
                            as_vertex_color(asset.paints[index(part.paint)].color).value_or(white));
}

std::array<Vec2, 2> bounds_of(const AssetData& asset, std::span<const Part> parts,
                              std::span<const PreparedQuad> quads) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Vec2 low{infinity, infinity};
    Vec2 high = -low;
    const auto add = [&](const PreparedQuad& quad) {
        for (const Vec2 corner : quad.corners) {
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
            high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
        }
    };
    for (const PreparedQuad& quad : quads) add(quad);
    for (const Part& part : parts) {
        if (asset.source_of(part.region) != nullptr) add(prepare_authored_quad(asset, part));
    }
    return {low, high};
}

void prepare_parts(const AssetData& asset, const Frame& frame, const PreparedFrames& prepared, bool as_authored,
                   PreparedFrame& out) {
    const std::span<const Part> parts = slice(asset.parts, frame.parts);
    const std::span<const PreparedQuad> quads = slice(prepared.quads, frame.parts);
    const auto texture_of = [&](const Part& part) -> const PreparedTexture& {
        return prepared.textures[index(asset.regions[index(part.region)].texture)];
    };
    const auto key_of = [&](const Part& part) {
        const Paint& paint = asset.paints[index(part.paint)];
        const bool shows =
            is_visible(as_authored ? authored_region(asset, part.region) : asset.visible_regions[index(part.region)]);
        const bool is_plain = shows && as_vertex_color(paint.color) && !needs_layer(paint.blend);
        return is_plain ? run_key(texture_of(part), paint.blend) : no_run;
    };
    const FrameExtras& extras = asset.extras[frame.extras];
    const RunKey key = key_of(parts[0]);
    const bool is_one_run = extras.groups.count == 0 && !extras.motion &&
                            std::ranges::all_of(parts, [&](const Part& part) { return key_of(part) == key; });
    const bool is_white = std::ranges::all_of(quads, [](const PreparedQuad& quad) { return quad.color() == white; });
    out.quads = {.single = quads[0],
                 .quads = quads.data(),
                 .key = is_one_run ? key : no_run,
                 .frame = &out,
                 .count = frame.parts.count,
                 .is_white = is_white,
                 .snaps_corners = is_upright(parts[0].matrix)};
    if (is_one_run && is_white && quads.size() == 1) out.quads.single.key = key;
    out.texture = &texture_of(parts[0]);
    out.bounds = bounds_of(asset, parts, quads);
}

std::vector<SkeletonPoint> points_of_skeleton(const Skeleton& skeleton) {
    std::vector<SkeletonPoint> points;
    for (const auto [placeholder, id] : skeleton.set_entries) {
        if (id == AttachmentId::none || skeleton[id].kind != AttachmentKind::point) continue;
        const SlotId slot = skeleton[placeholder].slot;
        const auto [x, y] = skeleton[id].position;
        const auto [cosine, sine] = portable::direction(skeleton[id].rotation);
        points.push_back(
            {text_hash(skeleton.name(id)), skeleton[slot].bone, slot, id, {cosine, sine, -sine, cosine, x, y}});
    }
    const auto rank = [](const SkeletonPoint& point) { return std::tuple{point.name_hash, point.slot, point.bone}; };
    sort_range(points, {}, rank);
    const std::size_t attachments = points.size();
    for (std::uint32_t bone = 0; bone < skeleton.bones.size(); ++bone) {
        const std::uint64_t hash = text_hash(skeleton.name(BoneId{bone}));
        if (!std::ranges::binary_search(std::span{points}.first(attachments), hash, {}, &SkeletonPoint::name_hash))
            points.push_back({hash, BoneId{bone}});
    }
    sort_range(points, {}, rank);
    return points;
}

std::vector<AttachmentId> boxes_of_skeleton(const Skeleton& skeleton) {
    std::vector<AttachmentId> boxes;
    for (std::uint32_t i = 0; i < skeleton.attachments.size(); ++i) {
        if (skeleton.attachments[i].kind == AttachmentKind::box) boxes.push_back(AttachmentId{i});
    }
    return boxes;
}

}  // namespace

std::uint64_t text_hash(std::string_view text) {
    Fingerprint hash;
    hash.add_text(text);
    return hash.value();
}

PreparedTexture PreparedTexture::of(const Texture& texture) {
    const std::uint64_t path_hash = text_hash(texture.path);
    Fingerprint hash;
    hash.add(path_hash);
    hash.add(texture.size);
    hash.add(std::bit_cast<std::uintptr_t>(texture.pixels.get()));
    hash.add(std::bit_cast<std::uintptr_t>(texture.embedded.get()));
    hash.add(texture.sampling ? 1 + index(*texture.sampling) : 0U);
    hash.add(texture.source ? 1U : 0U);
    return {&texture, texture.source ? text_hash(texture.source->path) : path_hash, key_from(hash)};
}

PreparedQuad PreparedQuad::of(const Quad& corners, const std::array<Vec2, 2>& uv, Color color) {
    const auto bits = [](auto value) { return std::bit_cast<std::uint32_t>(value); };
    return {{corners[0], corners[2], corners[1], corners[3]},
            {bits(uv[1].y), bits(uv[0].x), bits(color), bits(uv[0].y), bits(uv[1].x), bits(uv[1].y)}};
}

std::array<Vec2, 2> PreparedQuad::uv() const {
    const auto edges = std::bit_cast<std::array<float, 6>>(attributes);
    return {{{edges[1], edges[3]}, {edges[4], edges[5]}}};
}

PreparedQuad prepare_authored_quad(const AssetData& asset, const Part& part) {
    return prepare_quad(asset, part, authored_region(asset, part.region), authored_matrix(asset, part));
}

const PreparedFrames& PreparedFrames::authored(const AssetData& asset) {
    return of(asset).authored_.get<AuthoredFrames>(asset);
}

PreparedFrames::PreparedFrames(const AssetData& asset, bool as_authored) : frames(asset.frames.size()) {
    textures.reserve(asset.textures.size());
    for (const Texture& texture : asset.textures)
        textures.push_back(as_authored ? prepare_authored_texture(texture) : PreparedTexture::of(texture));
    quads.reserve(asset.parts.size());
    for (const Part& part : asset.parts) {
        quads.push_back(as_authored
                            ? prepare_authored_quad(asset, part)
                            : prepare_quad(asset, part, asset.visible_regions[index(part.region)], part.matrix));
    }
    points.reserve(asset.points.size());
    for (const Point& point : asset.points) {
        const Affine& m = point.matrix;
        points.push_back({text_hash(point.name), m, point.behind, m == Affine::translation({m.tx, m.ty})});
    }
    if (asset.skeleton) {
        skeleton_points = points_of_skeleton(*asset.skeleton);
        skeleton_boxes = boxes_of_skeleton(*asset.skeleton);
    }

    for (std::uint32_t clip = 0; clip < asset.clips.size(); ++clip) {
        const Range range = asset.clips[clip].frames;
        // For the whole clip, so that the way it is snapped does not change from frame to frame.
        const bool is_rig =
            std::ranges::any_of(slice(asset.frames, range), [](const Frame& frame) { return frame.parts.count > 1; });
        for (std::uint32_t i = 0; i < range.count; ++i) {
            PreparedFrame& frame = frames[range.first + i];
            const Frame& source = asset.frames[range.first + i];
            if (source.parts.count > 0) prepare_parts(asset, source, *this, as_authored, frame);
            if (is_rig) frame.quads.snaps_corners = false;
            frame.box = asset.clips[clip].box;
            frame.points = slice(points, asset.extras[source.extras].points);
            frame.quads.points = frame.points.data();
            frame.quads.point_count = static_cast<std::uint16_t>(std::min<std::size_t>(frame.points.size(), 0xFFFF));
            frame.clip = ClipId{clip};
            frame.index = i;
        }
    }
}

}  // namespace kineo::detail

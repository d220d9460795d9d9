#include <map>
#include <set>

#include "convert/flipbook_steps.hpp"
#include "formats/common/sheet_builder.hpp"
#include "kineo/model/asset_builder.hpp"
#include "model/asset_data.hpp"
#include "model/authored.hpp"

namespace kineo::detail {
namespace {

Flipbook::Frame build_frame(const Pose& pose, float scale) {
    const std::span<const FrameEvent> events = pose.asset().events(pose.frame_data());
    Flipbook::Frame frame{
        .duration = pose.frame_data().duration, .events = {events.begin(), events.end()}, .source = pose.frame()};
    if (const std::optional<Rect> center_rect = nine_slice_center(pose))
        frame.center_rect = bounds(Affine::scaling({scale, scale}) * *center_rect);
    for (std::size_t i = 0; i < pose.shapes().size(); ++i) {
        Shape& shape = frame.shapes.emplace_back(pose.shape(i));
        shape.center = shape.center * scale;
        shape.half_size = shape.half_size * scale;
        for (Vec2& vertex : shape.vertices) vertex = vertex * scale;
    }
    for (Point point : pose.points()) {
        point.matrix.tx *= scale;
        point.matrix.ty *= scale;
        frame.points.push_back(std::move(point));
    }
    return frame;
}

}  // namespace

std::vector<Pose> poses_of(const Asset& asset, std::size_t clip) {
    std::vector<Pose> poses;
    Color color = white;
    for (std::uint32_t frame = 0; frame < asset.clips()[clip].frames.count; ++frame) {
        color = poses.emplace_back(asset, static_cast<ClipId>(clip), frame, 0.F, color).color();
    }
    return poses;
}

std::optional<Rect> nine_slice_center(const Pose& pose) {
    const std::optional<Borders> borders = pose.asset().borders(pose.frame_data());
    if (!borders || pose.parts().empty()) return std::nullopt;
    const Part& part = pose.parts().front();
    const AssetData& asset = AssetData::of(pose.asset());
    const Rect& region = authored_rect(asset, part.region);
    const auto [left, top, right, bottom] = *borders;
    return bounds(authored_matrix(asset, part) *
                  Rect{left, top, region.width - left - right, region.height - top - bottom});
}

std::vector<const NamedRegion*> unused_sprites_of(const Asset& asset) {
    std::set<RegionId> shown;
    for (const Part& part : AssetData::of(asset).parts) shown.insert(part.region);
    std::vector<const NamedRegion*> unused;
    for (const NamedRegion& named : asset.named_regions()) {
        if (!shown.contains(named.region) && !asset.region(named.region).rect.empty()) unused.push_back(&named);
    }
    return unused;
}

Result<Asset> with_unused_sprites(const Asset& asset, const Limits& limits) {
    const std::vector<const NamedRegion*> unused = unused_sprites_of(asset);
    if (unused.empty()) return asset;
    AssetBuilder builder = AssetBuilder::from(asset);
    for (const NamedRegion* sprite : unused) {
        const Flicks duration = sprite->duration > Flicks{} ? sprite->duration : sheets::default_frame_time;
        builder.clips.push_back(
            {.name = sprite->name, .frames = {{duration, {{sprite->region, sprite->matrix}}}}, .box = Rect{}});
    }
    Result<Asset> built = builder.build(limits);
    return built ? Result<Asset>{*built} : built;  // Its warnings were given when the asset was loaded.
}

Flipbook build_flipbook(const Asset& asset, float scale, std::size_t first_unused) {
    std::map<RegionId, std::string_view> names;
    for (const NamedRegion& named : asset.named_regions()) {
        if (!named.is_name_generated && !asset.anchor()) names.emplace(named.region, named.name);
    }

    Flipbook flipbook;
    for (const Clip& source : asset.clips()) {
        Flipbook::Clip clip{.name = source.name,
                            .loop = source.loop,
                            .speed = source.speed,
                            .box = bounds(Affine::scaling({scale, scale}) * source.box),
                            .source = static_cast<ClipId>(flipbook.clips.size()),
                            .is_unused_sprite = flipbook.clips.size() >= first_unused};
        if (source.next != ClipId::none) clip.next = asset.clip(source.next).name;
        for (const Pose& pose : poses_of(asset, flipbook.clips.size())) {
            Flipbook::Frame& frame = clip.frames.emplace_back(build_frame(pose, scale));
            const auto name = pose.parts().size() == 1 ? names.find(pose.parts()[0].region) : names.end();
            if (name != names.end()) frame.name = name->second;
            if (clip.is_unused_sprite) frame.name = clip.name;
        }
        flipbook.clips.push_back(std::move(clip));
    }
    return flipbook;
}

void use_source_sheets(Flipbook& flipbook, const Asset& asset) {
    std::map<TextureId, std::size_t> sheet_of;
    for (std::size_t clip = 0; clip < flipbook.clips.size(); ++clip) {
        for (const Pose& pose : poses_of(asset, clip)) {
            if (pose.parts().empty()) continue;
            const Part& part = pose.parts().front();
            const auto& [texture, rect] = asset.region(part.region);
            const auto [sheet, is_new] = sheet_of.try_emplace(texture, flipbook.sheets.size());
            if (is_new) flipbook.sheets.push_back({asset.texture(texture).path, asset.texture(texture).size});
            const Affine matrix = Affine::translation(pose.offset()) * part.matrix;
            flipbook.clips[clip].frames[pose.frame()].cel =
                Cel{sheet->second, rect, matrix, pose.part_color().value_or(asset.paint(part.paint).color),
                    Vec2{matrix.tx, matrix.ty}};
        }
    }
}

}  // namespace kineo::detail

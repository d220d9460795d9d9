#include "formats/common/flipbook.hpp"

#include <map>
#include <set>

#include "formats/sheets/sheet.hpp"
#include "kineo/model/asset_builder.hpp"
#include "model/asset_data.hpp"

namespace kineo::writing {
namespace {

Flipbook::Frame outline_of_frame(const Pose& pose, float scale) {
    const std::span<const FrameEvent> events = pose.asset().events(pose.frame_data());
    Flipbook::Frame frame{
        .duration = pose.frame_data().duration, .events = {events.begin(), events.end()}, .source = pose.frame()};
    if (const std::optional<Rect> middle = middle_of(pose))
        frame.middle = bounds(Affine::scaling({scale, scale}) * *middle);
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

std::optional<Rect> middle_of(const Pose& pose) {
    const std::optional<Borders> borders = pose.asset().borders(pose.frame_data());
    if (!borders || pose.parts().empty()) return std::nullopt;
    const Part& part = pose.parts().front();
    const Rect& region = pose.asset().region(part.region).rect;
    const auto [left, top, right, bottom] = *borders;
    return bounds(part.matrix * Rect{left, top, region.width - left - right, region.height - top - bottom});
}

std::vector<const NamedRegion*> loose_sprites_of(const Asset& asset) {
    std::set<RegionId> shown;
    for (const Part& part : detail::AssetData::of(asset).parts) shown.insert(part.region);
    std::vector<const NamedRegion*> loose;
    for (const NamedRegion& named : asset.named_regions()) {
        if (!shown.contains(named.region) && !asset.region(named.region).rect.empty()) loose.push_back(&named);
    }
    return loose;
}

Result<Asset> with_loose_sprites(const Asset& asset, const Limits& limits) {
    const std::vector<const NamedRegion*> loose = loose_sprites_of(asset);
    if (loose.empty()) return asset;
    AssetBuilder builder = AssetBuilder::from(asset);
    for (const NamedRegion* sprite : loose) {
        const Flicks duration = sprite->duration > Flicks{} ? sprite->duration : sheets::usual_frame_time;
        builder.clips.push_back(
            {.name = sprite->name, .frames = {{duration, {{sprite->region, sprite->matrix}}}}, .box = Rect{}});
    }
    Result<Asset> built = builder.build(limits);
    return built ? Result<Asset>{*built} : built;  // Its warnings were given when the asset was loaded.
}

Flipbook Flipbook::outline_of(const Asset& asset, float scale, std::size_t first_loose) {
    std::map<RegionId, std::string_view> names;
    for (const NamedRegion& named : asset.named_regions()) {
        if (!named.is_name_generated && !asset.anchor()) names.emplace(named.region, named.name);
    }

    Flipbook book;
    for (const kineo::Clip& source : asset.clips()) {
        Clip clip{.name = source.name,
                  .loop = source.loop,
                  .speed = source.speed,
                  .box = bounds(Affine::scaling({scale, scale}) * source.box),
                  .source = static_cast<ClipId>(book.clips.size()),
                  .is_loose = book.clips.size() >= first_loose};
        if (source.next != ClipId::none) clip.next = asset.clip(source.next).name;
        for (const Pose& pose : poses_of(asset, book.clips.size())) {
            Frame& frame = clip.frames.emplace_back(outline_of_frame(pose, scale));
            const auto name = pose.parts().size() == 1 ? names.find(pose.parts()[0].region) : names.end();
            if (name != names.end()) frame.name = name->second;
            if (clip.is_loose) frame.name = clip.name;
        }
        book.clips.push_back(std::move(clip));
    }
    return book;
}

void Flipbook::refer_to(const Asset& asset) {
    std::map<TextureId, std::size_t> sheet_of;
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
        for (const Pose& pose : poses_of(asset, clip)) {
            if (pose.parts().empty()) continue;
            const Part& part = pose.parts().front();
            const auto& [texture, rect] = asset.region(part.region);
            const auto [sheet, is_new] = sheet_of.try_emplace(texture, sheets.size());
            if (is_new) sheets.push_back({asset.texture(texture).path, asset.texture(texture).size});
            const Affine matrix = Affine::translation(pose.offset()) * part.matrix;
            clips[clip].frames[pose.frame()].cel =
                Cel{sheet->second, rect, matrix, pose.part_color().value_or(asset.paint(part.paint).color),
                    Vec2{matrix.tx, matrix.ty}};
        }
    }
}

void Flipbook::shift(Vec2 offset) {
    const Affine move = Affine::translation(offset);
    origin = origin + offset;
    for (Clip& clip : clips) {
        clip.box = bounds(move * clip.box);
        clip.cell = bounds(move * clip.cell);
        for (Frame& frame : clip.frames) {
            if (frame.cel) frame.cel->matrix = move * frame.cel->matrix;
            if (frame.middle) frame.middle = bounds(move * *frame.middle);
            for (Shape& shape : frame.shapes) shape.center = shape.center + offset;
            for (Point& point : frame.points) point.matrix = move * point.matrix;
        }
    }
}

}  // namespace kineo::writing

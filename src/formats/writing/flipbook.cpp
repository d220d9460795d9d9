#include "formats/writing/flipbook.hpp"

#include <map>

namespace kineo::writing {
namespace {

Flipbook::Frame outline_of_frame(const Pose& pose, float scale) {
    const std::span<const FrameEvent> events = pose.asset().events(pose.frame_data());
    Flipbook::Frame frame{.duration = pose.frame_data().duration, .events = {events.begin(), events.end()}};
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

Flipbook Flipbook::outline_of(const Asset& asset, float scale) {
    Flipbook book;
    for (const kineo::Clip& source : asset.clips()) {
        Clip clip{.name = source.name,
                  .loop = source.loop,
                  .speed = source.speed,
                  .box = bounds(Affine::scaling({scale, scale}) * source.box)};
        if (source.next != ClipId::none) clip.next = asset.clip(source.next).name;
        for (const Pose& pose : poses_of(asset, book.clips.size()))
            clip.frames.push_back(outline_of_frame(pose, scale));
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
            clips[clip].frames[pose.frame()].cel =
                Cel{sheet->second, rect, Affine::translation(pose.offset()) * part.matrix,
                    pose.part_color().value_or(asset.paint(part.paint).color)};
        }
    }
}

void Flipbook::shift(Vec2 offset) {
    const Affine move = Affine::translation(offset);
    origin = origin + offset;
    for (Clip& clip : clips) {
        clip.box = bounds(move * clip.box);
        for (Frame& frame : clip.frames) {
            if (frame.cel) frame.cel->matrix = move * frame.cel->matrix;
            for (Shape& shape : frame.shapes) shape.center = shape.center + offset;
            for (Point& point : frame.points) point.matrix = move * point.matrix;
        }
    }
}

}  // namespace kineo::writing

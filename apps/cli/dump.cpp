#include <fmt/format.h>

#include <ranges>

#include "commands.hpp"
#include "json.hpp"

namespace kineo::cli {
namespace {

Json coordinates(std::span<const Vec2> points) {
    std::vector<float> flat;
    for (const Vec2 point : points) flat.insert(flat.end(), {point.x, point.y});
    return numbers(flat);
}

Json describe(const Paint& paint) {
    return {{"mul", numbers(paint.color.mul)}, {"add", numbers(paint.color.add)}, {"blend", to_string(paint.blend)}};
}

Json describe(const BlurFilter& blur) {
    return {{"kind", "blur"}, {"size", numbers({blur.size.x, blur.size.y})}, {"passes", blur.passes}};
}

Json describe(const ShadowFilter& shadow) {
    Json json = describe(shadow.blur);
    const Color color = shadow.color;
    json.update({{"kind", "shadow"},
                 {"offset", numbers({shadow.offset.x, shadow.offset.y})},
                 {"color", fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a)},
                 {"strength", number(shadow.strength)},
                 {"inner", shadow.inner},
                 {"knockout", shadow.knockout},
                 {"hide_object", shadow.hide_object}});
    return json;
}

Json describe(const ColorMatrixFilter& matrix) {
    return {{"kind", "color_matrix"}, {"rows", list_of(matrix.rows, [](const auto& row) { return numbers(row); })}};
}

Json describe(const Shape& shape) {
    Json json{{"name", shape.name}, {"kind", "polygon"}, {"center", numbers({shape.center.x, shape.center.y})}};
    switch (shape.kind) {
        case ShapeKind::rectangle:
            json.update({{"kind", "rectangle"}, {"size", numbers({2 * shape.half_size.x, 2 * shape.half_size.y})}});
            break;
        case ShapeKind::circle: json.update({{"kind", "circle"}, {"radius", number(shape.half_size.x)}}); break;
        case ShapeKind::polygon: json["vertices"] = coordinates(shape.vertices); break;
    }
    return json;
}

Json describe(const Point& point) {
    const Affine& m = point.matrix;
    return {{"name", point.name}, {"matrix", numbers({m.a, m.b, m.c, m.d, m.tx, m.ty})}};
}

/// Each part's paint with that of every group around it folded in.
std::vector<Paint> overall_paints(const Asset& asset, Drawing drawing) {
    std::vector<Paint> paints;
    for (const Part& part : asset.parts(drawing)) paints.push_back(asset.paint(part.paint));
    const std::span<const Group> groups = asset.groups(drawing);
    for (const Group& group : groups | std::views::reverse) {
        for (Paint& paint : std::span{paints}.subspan(group.parts.first, group.parts.count)) {
            paint = asset.paint(group.paint) * paint;
        }
    }
    return paints;
}

void print_drawing(JsonPrinter& out, const Asset& asset, Drawing drawing) {
    const std::vector<Paint> paints = overall_paints(asset, drawing);
    auto paint = paints.begin();
    out.array("parts", asset.parts(drawing), [&](const Part& part) {
        const auto& [texture, rect] = asset.region(part.region);
        const std::string& path = asset.texture(texture).path;
        out.members({{"texture", path.substr(path.rfind('/') + 1)},
                     {"rect", numbers({rect.x, rect.y, rect.width, rect.height})},
                     {"quad", coordinates(asset.quad(part))}});
        out.members(describe(*paint++));
    });
    if (drawing.groups.count == 0) return;
    out.array("groups", asset.groups(drawing), [&](const Group& group) {
        out.members({{"first", group.parts.first}, {"count", group.parts.count}});
        if (!group.isolated()) return out.object("mask", [&] { print_drawing(out, asset, group.mask); });
        out.members(describe(asset.paint(group.paint)));
        out.array("filters", asset.filters(group), [&](const Filter& filter) {
            out.members(std::visit([](const auto& kind) { return describe(kind); }, filter));
        });
    });
}

void print_frame(JsonPrinter& out, const Asset& asset, const Frame& frame) {
    const std::span<const FrameEvent> events = asset.events(frame);
    out.members({{"duration", to_seconds(frame.duration)},
                 {"events", list_of(events, [](auto& event) { return event.name; })}});
    if (!events.empty()) out.members({{"payloads", list_of(events, [](auto& event) { return event.payload; })}});
    print_drawing(out, asset, asset.drawing(frame));
    const auto print_item = [&](const auto& item) { out.members(describe(item)); };
    if (!asset.shapes(frame).empty()) out.array("shapes", asset.shapes(frame), print_item);
    if (!asset.points(frame).empty()) out.array("points", asset.points(frame), print_item);
}

void print_clip(JsonPrinter& out, const Asset& asset, const Clip& clip) {
    out.members({{"name", clip.name},
                 {"loop", clip.loop},
                 {"speed", clip.speed},
                 {"next", clip.next == ClipId::none ? Json{} : Json(asset.clip(clip.next).name)},
                 {"duration", to_seconds(clip.duration)}});
    out.array("frames", asset.frames(clip), [&](const Frame& frame) { print_frame(out, asset, frame); });
}

Json describe(const RigAnchor& anchor) {
    const auto [x, y, width, height] = anchor.box;
    return {{"clip", anchor.clip},
            {"x", number(x)},
            {"y", number(y)},
            {"width", number(width)},
            {"height", number(height)}};
}

}  // namespace

void dump(const Source& source) {
    const Asset asset = source.load();
    JsonPrinter out;
    out.object([&] {
        out.array("clips", asset.clips(), [&](const Clip& clip) { print_clip(out, asset, clip); });
        if (const std::optional<RigAnchor>& anchor = asset.anchor()) out.members({{"anchor", describe(*anchor)}});
    });
}

}  // namespace kineo::cli

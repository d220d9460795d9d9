// Everything that the command prints as JSON.
#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <ranges>

#include "check.hpp"
#include "commands.hpp"
#include "kineo/play/player.hpp"
#include "motion.hpp"

namespace kineo::cli {
namespace {

using Json = nlohmann::ordered_json;

void print(const Json& json) { fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace)); }

/// The double with the float's shortest spelling, so that 0.1 does not print as 0.10000000149011612.
double number(float value) {
    const std::string digits = fmt::to_string(value + 0.0F);  // Adding 0 turns -0 into 0.
    double wide = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), wide);
    return wide;
}

Json numbers(std::span<const float> values) {
    Json list = Json::array();
    for (const float value : values) list.push_back(number(value));
    return list;
}

Json numbers(std::initializer_list<float> values) { return numbers(std::span{values}); }

Json coordinates(std::span<const Vec2> points) {
    std::vector<float> flat;
    for (const Vec2 point : points) flat.insert(flat.end(), {point.x, point.y});
    return numbers(flat);
}

template <class Items, class Describe>
Json list_of(const Items& items, Describe describe) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(describe(item));
    return list;
}

void add_paint(Json& json, const Paint& paint) {
    json["mul"] = numbers(paint.color.mul);
    json["add"] = numbers(paint.color.add);
    json["blend"] = to_string(paint.blend);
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

Json describe(const Asset& asset, Drawing drawing) {
    const std::vector<Paint> paints = overall_paints(asset, drawing);
    Json json{{"parts", Json::array()}};
    for (const Part& part : asset.parts(drawing)) {
        const auto& [texture, rect] = asset.region(part.region);
        const std::string& path = asset.texture(texture).path;
        Json entry{{"texture", path.substr(path.rfind('/') + 1)},
                   {"rect", numbers({rect.x, rect.y, rect.width, rect.height})},
                   {"quad", coordinates(asset.quad(part))}};
        add_paint(entry, paints[json["parts"].size()]);
        json["parts"].push_back(std::move(entry));
    }
    for (const Group& group : asset.groups(drawing)) {
        Json entry{{"first", group.parts.first}, {"count", group.parts.count}};
        if (group.isolated()) {
            add_paint(entry, asset.paint(group.paint));
            entry["filters"] = list_of(asset.filters(group), [](const Filter& filter) {
                return std::visit([](const auto& kind) { return describe(kind); }, filter);
            });
        } else {
            entry["mask"] = describe(asset, group.mask);
        }
        json["groups"].push_back(std::move(entry));
    }
    return json;
}

Json describe(const Asset& asset, const Frame& frame) {
    const std::span<const FrameEvent> events = asset.events(frame);
    Json json{{"duration", to_seconds(frame.duration)},
              {"events", list_of(events, [](auto& event) { return event.name; })}};
    if (!events.empty()) json["payloads"] = list_of(events, [](auto& event) { return event.payload; });
    json.update(describe(asset, asset.drawing(frame)));
    for (const Shape& shape : asset.shapes(frame)) json["shapes"].push_back(describe(shape));
    for (const Point& point : asset.points(frame)) json["points"].push_back(describe(point));
    return json;
}

Json describe(const Asset& asset, const Clip& clip) {
    return {{"name", clip.name},
            {"loop", clip.loop},
            {"speed", clip.speed},
            {"next", clip.next == ClipId::none ? Json{} : Json(asset.clip(clip.next).name)},
            {"duration", to_seconds(clip.duration)},
            {"frames", list_of(asset.frames(clip), [&](const Frame& frame) { return describe(asset, frame); })}};
}

Json describe(const Properties& properties) {
    Json json;
    for (std::size_t i = 0; i < property_count; ++i) {
        const std::string_view name = webgal_name(Property(i));
        const std::size_t dot = name.find('.');
        Json& field = json[std::string{name.substr(0, dot)}];
        (dot == std::string_view::npos ? field : field[std::string{name.substr(dot + 1)}]) =
            number(properties[Property(i)]);
    }
    return json;
}

Json describe(const Diagnostic& diagnostic) {
    const Place& place = diagnostic.place;
    return {{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
            {"file", place.file},
            {"line", place.line > 0 ? Json(place.line) : Json{}},
            {"path", place.path.empty() ? Json{} : Json(place.path)},
            {"message", diagnostic.message}};
}

}  // namespace

void dump(const Source& source) {
    const Asset asset = source.load();
    Json json{{"clips", list_of(asset.clips(), [&](const Clip& clip) { return describe(asset, clip); })}};
    if (const std::optional<RigAnchor>& anchor = asset.anchor()) {
        json["anchor"] = {{"clip", anchor->clip},
                          {"x", number(anchor->box.x)},
                          {"y", number(anchor->box.y)},
                          {"width", number(anchor->box.width)},
                          {"height", number(anchor->box.height)}};
    }
    print(json);
}

void trace(const Source& source, const TraceArguments& arguments) {
    Player player{source.load()};
    player.set_speed(arguments.speed);
    player.play(source.choose_clip(player.asset(), arguments.clip), {.loop = arguments.loop});

    Json steps = Json::array();
    Events events;
    for (const double dt : arguments.steps) {
        player.advance(dt, events);
        Json names = Json::array();
        for (const Event& event : events) {
            if (event.kind == EventKind::authored) names.push_back(event.name);
        }
        steps.push_back({{"clip", player.clip_name()},
                         {"frame", player.frame()},
                         {"time", to_seconds(player.time())},
                         {"finished", player.finished()},
                         {"cycles", player.cycles()},
                         {"events", std::move(names)}});
    }
    print({{"steps", std::move(steps)}});
}

void print_json(const Motion& motion, std::span<const double> times) {
    print({{"duration", to_seconds(motion.duration)},
           {"states", list_of(times, [&](double time) { return describe(motion.at(from_seconds(time))); })}});
}

void print_json(const CheckReport& report) {
    const auto describe_file = [](const CheckedFile& file) -> Json {
        return {{"file", file.path}, {"diagnostics", list_of(file.diagnostics, [](auto& d) { return describe(d); })}};
    };
    print({{"passed", report.passed},
           {"errors", report.errors},
           {"warnings", report.warnings},
           {"files", list_of(report.files, describe_file)}});
}

}  // namespace kineo::cli

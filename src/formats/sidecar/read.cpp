#include <algorithm>
#include <map>
#include <set>

#include "formats/sidecar/sidecar.hpp"
#include "io/file_errors.hpp"
#include "model/text.hpp"
#include "parse/input.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::sidecar {
namespace {

/// Warns of the object's unknown keys, and returns them.
Sidecar::OtherKeys read_other_keys(JsonValue object, std::span<const std::string_view> known) {
    object.report_unknown_keys(known);
    Sidecar::OtherKeys others;
    for (const JsonValue member : object.members()) {
        if (std::ranges::find(known, member.key()) == known.end()) others.emplace_back(member.key(), member.compact());
    }
    return others;
}

/// The members of an object whose keys are the names of clips.
std::vector<JsonValue> members_by_clip(JsonValue object) {
    std::vector<JsonValue> members = object.members();
    std::set<std::string_view> names;
    for (const JsonValue member : members) {
        if (!names.insert(member.key()).second) member.error(concat("clip ", quote(member.key()), " is given twice"));
    }
    return members;
}

template <class Read>
auto read_objects(JsonValue array, const Read& read) {
    std::vector<decltype(read(array))> entries;
    for (const JsonValue item : array.items()) {
        if (item.object()) entries.push_back(read(item));
    }
    return entries;
}

/// The items of an array that must have `Count` of them; absent values if it has not. `form` names them.
template <std::size_t Count>
std::array<JsonValue, Count> read_tuple(JsonValue value, std::string_view form) {
    std::array<JsonValue, Count> tuple{};
    const std::vector<JsonValue> items = value.quiet().items();
    if (items.size() == Count) {
        std::ranges::copy(value.items(), tuple.begin());
    } else if (value.kind() == JsonKind::array) {
        value.error(concat("this must be ", form, ": ", Count, " numbers, not ", items.size()));
    } else {
        value.reject(form);
    }
    return tuple;
}

Vec2 read_vec2(JsonValue value) {
    const auto [x, y] = read_tuple<2>(value, "[x, y]");
    return {x.real(0), y.real(0)};
}

Rect read_rect(JsonValue value) {
    const auto [x, y, width, height] = read_tuple<4>(value, "[x, y, width, height]");
    return {x.real(0), y.real(0), width.real(0, 0), height.real(0, 0)};
}

std::optional<double> read_fps(JsonValue value) {
    if (!value) return std::nullopt;
    const double fps = value.number(1);
    if (fps <= 0) value.reject("above 0");
    return fps;
}

std::optional<Range> read_frames(JsonValue value) {
    if (!value) return std::nullopt;
    if (value.kind() == JsonKind::number) return Range{static_cast<std::uint32_t>(value.integer(0, 0)), 1};
    const auto span = parse_span(value.quiet().string());
    if (!span || span->first > span->second) {
        value.reject(R"(a frame's number, or a rising range such as "2-5")");
        return std::nullopt;
    }
    return Range{static_cast<std::uint32_t>(span->first), static_cast<std::uint32_t>(span->second - span->first) + 1};
}

std::optional<Origin> read_origin(JsonValue value) {
    if (!value) return std::nullopt;
    if (value.kind() == JsonKind::array) return Origin{read_vec2(value)};
    const std::optional<Origin> origin = parse_origin(value.quiet().string());
    if (!origin) value.reject(R"([x, y], a fraction such as "50%,100%", or a name such as "bottom-center")");
    return origin;
}

Sidecar::ShapeEntry read_shape(JsonValue object) {
    Shape shape{.name = std::string{object.required("name").string()}};
    const std::array forms{object["rect"], object["circle"], object["polygon"]};
    const auto [rect, circle, polygon] = forms;
    if (std::ranges::count(forms, JsonKind::absent, &JsonValue::kind) != 2) {
        object.error(R"(a shape needs exactly one of "rect", "circle" and "polygon")");
    } else if (rect) {
        const Rect box = read_rect(rect);
        shape.center = box.center();
        shape.half_size = {box.width / 2, box.height / 2};
    } else if (circle) {
        const auto [x, y, radius] = read_tuple<3>(circle, "[x, y, radius]");
        const float size = radius.real(0, 0);
        shape.kind = ShapeKind::circle;
        shape.center = {x.real(0), y.real(0)};
        shape.half_size = {size, size};
    } else {
        shape.kind = ShapeKind::polygon;
        for (const JsonValue vertex : polygon.items()) shape.vertices.push_back(read_vec2(vertex));
        if (shape.vertices.size() < 3) polygon.error("a polygon needs 3 or more corners");
    }
    return {std::move(shape), read_frames(object["frames"]), read_other_keys(object, shape_keys)};
}

Sidecar::PointEntry read_point(JsonValue object) {
    return {.name = std::string{object.required("name").string()},
            .at = read_vec2(object.required("at")),
            .degrees = object["degrees"].real(0),
            .behind = object["behind"].boolean(false),
            .frames = read_frames(object["frames"]),
            .other_keys = read_other_keys(object, point_keys)};
}

Sidecar::EventEntry read_event(JsonValue object) {
    const JsonValue payload = object["payload"];
    const bool is_json = payload && payload.kind() != JsonKind::string;
    return {.event = {std::string{object.required("name").string()},
                      is_json ? payload.compact() : std::string{payload.string()}},
            .frames = read_frames(object.required("frames")).value_or(Range{}),
            .is_payload_json = is_json,
            .other_keys = read_other_keys(object, event_keys)};
}

/// Takes the cells that it reads from `left.frames`.
std::vector<int> read_cells(JsonValue value, Limits& left) {
    if (!value) return {};
    std::string text = value.kind() == JsonKind::string ? std::string{value.string()} : value.compact();
    if (value.kind() == JsonKind::array) text = text.substr(1, text.size() - 2);
    std::optional<std::vector<int>> cells = parse_cells(text, left);
    if (!cells) {
        value.reject(R"(cell numbers, as in [0, 1, 2] or "0-3,8", within the limit on frames)");
        return {};
    }
    left.frames -= cells->size();
    return *std::move(cells);
}

void read_value(JsonValue value, bool& flag) { flag = value.boolean(false); }
void read_value(JsonValue value, double& number) { number = value.number(1); }
void read_value(JsonValue value, std::string& text) { text = value.string(); }
void read_value(JsonValue value, std::vector<std::string>& texts) {
    for (const JsonValue item : value.items()) texts.emplace_back(item.string());
}
template <class T>
void read_value(JsonValue value, std::optional<T>& optional) {
    if (value) read_value(value, optional.emplace());
}

Sidecar::ClipEntry read_clip(JsonValue object, bool has_grid, Limits& left) {
    Sidecar::ClipEntry clip{.name = std::string{object.key()},
                            .cells = read_cells(object["cells"], left),
                            .fps = read_fps(object["fps"]),
                            .events = read_objects(object["events"], read_event),
                            .shapes = read_objects(object["shapes"], read_shape),
                            .points = read_objects(object["points"], read_point),
                            .other_keys = read_other_keys(object, clip_keys),
                            .place = object.place()};
    read_value(object["loop"], clip.loop);
    read_value(object["speed"], clip.speed);
    read_value(object["next"], clip.next);
    if (!clip.cells.empty() && !has_grid) object.error(R"(cells need a grid, as in "load": {"grid": [32, 32]})");
    if (clip.fps && clip.cells.empty()) object.warning(R"(fps is ignored without cells; "speed" works on any clip)");
    return clip;
}

LoadOptions read_load_options(JsonValue object) {
    LoadOptions options;
    for_each_plain_option([&](std::string_view key, auto member) { read_value(object[key], options.*member); });
    if (const JsonValue rect = object["rect"]) options.rect = read_rect(rect);
    if (const JsonValue grid = object["grid"]) {
        const auto [width, height] = read_tuple<2>(grid, "[width, height]");
        options.grid = ImageGrid{.cell = {width.integer(1, 1), height.integer(1, 1)},
                                 .spacing = object["spacing"].integer(0, 0),
                                 .margin = object["margin"].integer(0, 0),
                                 .fps = read_fps(object["fps"]).value_or(ImageGrid{}.fps)};
    } else if (object.has_any({"spacing", "margin", "fps"})) {
        object.error(R"(spacing, margin and fps need a grid, as in "grid": [32, 32])");
    }
    for (const JsonValue offset : members_by_clip(object["clip_offsets"]))
        options.clip_offsets.emplace_back(offset.key(), read_vec2(offset));
    return options;
}

/// Warns of a name such as "body" beside "Body", which would add a second item where it was meant to replace one.
void report_near_names(JsonValue root, std::string_view list, Diagnostics& diagnostics) {
    std::vector<JsonValue> owners = root.quiet()["clips"].members();
    owners.insert(owners.begin(), root.quiet());
    std::map<std::string, std::string_view> first_spellings;
    for (const JsonValue owner : owners) {
        for (const JsonValue entry : owner[list].items()) {
            const std::string_view name = entry["name"].string();
            const auto first = first_spellings.try_emplace(fold_case(trim(name)), name).first;
            if (first->second == name) continue;
            diagnostics.warning(entry["name"].place(), concat(quote(name), " and ", quote(first->second),
                                                              " are different names; did you mean one?"));
        }
    }
}

Sidecar read_root(JsonValue root, Limits left) {
    const JsonValue load = root["load"].object();
    Sidecar sidecar{.file = std::string{root["file"].string()},
                    .graph = std::string{root["graph"].string()},
                    .load = read_load_options(load),
                    .origin = read_origin(root["origin"]),
                    .shapes = read_objects(root["shapes"], read_shape),
                    .points = read_objects(root["points"], read_point),
                    .other_keys = read_other_keys(root, top_keys),
                    .other_load_keys = read_other_keys(load, load_keys)};
    for (const JsonValue clip : members_by_clip(root["clips"])) {
        if (clip.object()) sidecar.clips.push_back(read_clip(clip, sidecar.load.grid.has_value(), left));
    }
    return sidecar;
}

Result<Sidecar> read_input(Input input, const Limits& limits) {
    if (const std::optional<Diagnostic>& error = input.json().error)
        return version_control_error(input).value_or(*error);
    Diagnostics diagnostics;
    const JsonValue root = JsonValue{input.json(), &diagnostics}.object();
    if (const JsonValue stated = root["version"]; stated.integer(version, 1) > version) {
        stated.error(concat("this sidecar needs a later kineo: this one reads version ", version));
        return diagnostics;
    }
    Sidecar sidecar = read_root(root, limits);
    for (const std::string_view list : {"shapes", "points"}) report_near_names(root, list, diagnostics);
    sidecar.path = input.path();
    sidecar.comments = json_comments(input.bytes());
    return {std::move(sidecar), std::move(diagnostics)};
}

}  // namespace
}  // namespace kineo::detail::sidecar

namespace kineo {

std::string sidecar_path(std::string_view art) {
    while (art.size() > 1 && (art.ends_with('/') || art.ends_with('\\'))) art.remove_suffix(1);
    return detail::concat(art.substr(0, art.size() - detail::extension_of(art).size()), detail::sidecar::suffix);
}

Result<Sidecar> load_sidecar_bytes(std::string_view bytes, std::string_view path, const Limits& limits) {
    if (bytes.size() > limits.file_bytes) return detail::file_too_long(path, limits);
    return detail::catch_out_of_memory(path,
                                       [&] { return detail::sidecar::read_input({path, bytes, limits}, limits); });
}

Result<Sidecar> load_sidecar(std::string_view path, const LoadOptions& options) {
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    if (!bytes) return bytes.diagnostics();
    return load_sidecar_bytes(*bytes, path, options.limits);
}

}  // namespace kineo

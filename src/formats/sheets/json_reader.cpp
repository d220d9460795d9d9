// TexturePacker's JSON, and Aseprite's, which is the same with durations, tags and slices.
#include <algorithm>
#include <map>
#include <set>

#include "formats/common/frame_names.hpp"
#include "formats/common/sheet_timeline.hpp"
#include "formats/sheets/export_names.hpp"
#include "formats/sheets/sheets.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::sheets {
namespace {

std::vector<JsonValue> entries_of(JsonValue frames) {
    return frames.kind() == JsonKind::object ? frames.members() : frames.items();
}

bool lists_sprites(JsonValue page) {
    return std::ranges::any_of(entries_of(page["frames"]),
                               [](JsonValue entry) { return static_cast<bool>(entry["frame"]["w"]); });
}

bool has_durations(JsonValue root) {
    return std::ranges::any_of(entries_of(root.quiet()["frames"]),
                               [](JsonValue entry) { return static_cast<bool>(entry["duration"]); });
}

Vec2 read_point(JsonValue json) {
    const JsonValue point = json.object();
    return {point.required("x").real(0), point.required("y").real(0)};
}

Vec2 read_size(JsonValue json) {
    const JsonValue size = json.object();
    return {size.required("w").real(0, 0), size.required("h").real(0, 0)};
}

Rect read_rect(JsonValue json) {
    const JsonValue rect = json.object();
    const auto [x, y] = read_point(rect);
    const auto [width, height] = read_size(rect);
    return {x, y, width, height};
}

/// Reads an optional value with `read`. If it is invalid, it is ignored with a warning.
template <class Read>
auto read_optional(JsonValue json, Read read) -> std::optional<decltype(read(json))> {
    if (!json) return std::nullopt;
    Diagnostics found;
    auto value = read(json.reporting_to(found));
    const auto error = std::ranges::find(found, Severity::error, &Diagnostic::severity);
    if (error == found.end()) return value;
    json.warning(concat(json.key(), " is ignored: ", error->message), Cause::left_out);
    return std::nullopt;
}

Sprite read_sprite(JsonValue entry, std::string_view name, TextureId texture) {
    entry.report_unknown_keys({"filename", "frame", "rotated", "trimmed", "spriteSourceSize", "sourceSize", "duration",
                               "anchor", "pivot", "borders", "scale9Borders"},
                              UnknownNames::misspelt);
    Sprite sprite{std::string{name}, texture, read_rect(entry.required("frame")), entry["rotated"].boolean(false)};
    // The file gives the upright size.
    if (sprite.rotated) std::swap(sprite.stored.width, sprite.stored.height);
    if (entry["trimmed"].boolean(true))
        sprite.offset = read_optional(entry["spriteSourceSize"], read_point).value_or(Vec2{});
    sprite.untrimmed_size = read_optional(entry["sourceSize"], read_size);
    return sprite;
}

void read_borders(JsonValue entry, SheetFrame& sheet_frame, const SheetBuilder& sheet) {
    const auto read_middle = [&](JsonValue json) {
        const auto edge = [borders = json.object()](std::string_view key) { return borders[key].real(0, 0); };
        const Vec2 corner{edge("left"), edge("top")};
        return Rect{corner.x, corner.y, sheet_frame.box.width - edge("right") - corner.x,
                    sheet_frame.box.height - edge("bottom") - corner.y};
    };
    std::optional<Rect> center_rect = read_optional(entry["borders"], read_middle);
    if (!center_rect) center_rect = read_optional(entry["scale9Borders"], read_rect);
    if (center_rect) sheet.set_nine_slice(sheet_frame.frame, *center_rect);
}

/// In the untrimmed frame's pixels.
std::optional<Vec2> read_pivot(JsonValue entry, const Rect& box) {
    std::optional<Vec2> fractions = read_optional(entry["anchor"], read_point);
    if (!fractions) fractions = read_optional(entry["pivot"], read_point);
    return fractions ? std::optional{Vec2{fractions->x * box.width, fractions->y * box.height}} : std::nullopt;
}

/// `page` has the frames of one picture. Those of Aseprite are `timed`, and have their origin in a slice.
void read_page(JsonValue page, JsonValue image, bool timed, SheetBuilder& sheet,
               std::vector<SheetFrame>& sheet_frames) {
    const Place place = image ? image.place() : page.place();
    const TextureId texture = sheet.find_picture(place.file, image.string(), place);
    page.report_unknown_keys({"frames", "meta", "animations", "image"}, UnknownNames::misspelt);
    const JsonValue frames = page.required("frames");
    for (const JsonValue item : entries_of(frames)) {
        if (sheet_frames.size() > sheet.context().options.limits.frames &&
            !sheet.count_frames(sheet_frames.size(), place))
            return;
        const JsonValue entry = item.object();
        const std::string_view name = frames.kind() == JsonKind::object ? item.key() : entry["filename"].string();
        std::optional<Flicks> duration;
        if (timed) duration = from_seconds(static_cast<double>(entry.required("duration").real(0, 0)) / 1000);
        Sprite sprite = read_sprite(entry, name, texture);
        sprite.is_name_generated = name.empty() || name == std::to_string(sheet_frames.size());

        SheetFrame& sheet_frame = sheet_frames.emplace_back(sheet.add_sprite(std::move(sprite), duration));
        read_borders(entry, sheet_frame, sheet);
        if (const std::optional<Vec2> pivot = read_pivot(entry, sheet_frame.box)) {
            sheet_frame.frame.points.push_back({std::string{pivot_name}, Affine::translation(*pivot)});
            if (!timed) sheet.move_origin(sheet_frame, *pivot);
        }
    }
}

/// Aseprite writes it as a string.
int read_repeat(JsonValue json) {
    if (json.kind() != JsonKind::string) return json.integer(0, 0);
    const int count = parse_int(json.string()).value_or(-1);
    if (count < 0) json.reject("a whole number from 0");
    return std::max(count, 0);
}

Tag read_tag(JsonValue item) {
    const std::string_view name = item.object()["name"].string();
    const std::string subject = concat("tag ", quote(name));
    const JsonValue json = item.about(subject);
    json.report_unknown_keys({"name", "from", "to", "direction", "repeat", "color", "data"}, UnknownNames::misspelt);
    const std::string_view direction = json["direction"].string("forward");
    const bool reverse = direction == "reverse" || direction == "pingpong_reverse";
    const bool ping_pong = direction == "pingpong" || direction == "pingpong_reverse";
    if (!reverse && !ping_pong && direction != "forward") {
        json["direction"].warning(concat("direction ", quote(direction), " is unknown; it plays forward"));
    }
    const int from = json.required("from").integer(0, 0);
    return {std::string{name},           from,        json.required("to").integer(from, 0), reverse, ping_pong,
            read_repeat(json["repeat"]), item.place()};
}

Slice read_slice(JsonValue json) {
    Slice slice{std::string{json["name"].string()}};
    for (const JsonValue item : json["keys"].items()) {
        const JsonValue entry = item.object();
        entry.report_unknown_keys({"frame", "bounds", "center", "pivot"}, UnknownNames::misspelt);
        slice.keys.push_back({.frame = static_cast<std::size_t>(entry["frame"].integer(0, 0)),
                              .bounds = read_optional(entry.required("bounds"), read_rect).value_or(Rect{}),
                              .center_rect = read_optional(entry["center"], read_rect),
                              .pivot = read_optional(entry["pivot"], read_point)});
    }
    return slice;
}

void read_cel_events(JsonValue layers, Timeline& timeline, SheetBuilder& sheet) {
    const auto by_number = timeline.by_number();
    for (const JsonValue layer : layers.items()) {
        for (const JsonValue cel : layer.object()["cels"].items()) {
            const std::string_view text = cel.object()["data"].string();
            if (text.empty()) continue;
            const auto frame = static_cast<std::size_t>(cel.required("frame").integer(0, 0));
            auto [at, end] = by_number.equal_range(frame);
            if (at == end)
                cel.warning(concat("there is no frame ", frame, ", so the event ", quote(text), " is ignored"));
            for (; at != end && sheet.count_extra(text); ++at)
                timeline.sheet_frames[at->second].frame.events.push_back({std::string{text}});
        }
    }
}

void read_aseprite(JsonValue root, SheetBuilder& sheet) {
    const JsonValue meta = root["meta"].object();
    meta.report_unknown_keys({"image", "frameTags", "layers", "slices"}, UnknownNames::misspelt);
    Timeline timeline;
    read_page(root, meta["image"], true, sheet, timeline.sheet_frames);
    if (root.quiet()["frames"].kind() == JsonKind::object) sort_by_number(timeline.sheet_frames);
    for (const JsonValue tag : meta["frameTags"].items()) timeline.tags.push_back(read_tag(tag));
    match_tags_to_names(timeline, sheet);
    read_cel_events(meta["layers"], timeline, sheet);

    std::vector<Slice> slices;
    for (const JsonValue slice : meta["slices"].items()) slices.push_back(read_slice(slice.object()));
    add_timeline(std::move(timeline), slices, sheet);
}

/// The other files of a multipack. Their own lists of related files are not followed.
std::vector<JsonDocument> open_siblings(JsonValue root, const ReadContext& context) {
    const LoadOptions& options = context.options;
    PathResolver paths{context.input.path(), options};
    std::set<std::string> seen{normal_path(context.input.path())};
    std::vector<JsonDocument> siblings;
    for (const JsonValue item : root["meta"]["related_multi_packs"].items()) {
        const std::string_view written = item.string();
        const std::string subject = concat("related pack ", quote(written));
        const ResolvedPath found = paths.file(written, {paths.own_folder()});
        if (!found.exists)
            item.error(concat(subject, " ", found.blocked_reason.empty() ? "not found" : found.blocked_reason),
                       Cause::file_access);
        if (!found.exists || !seen.insert(found.path).second) continue;

        const Result<std::string> bytes = read_file(found.path, *options.files, options.limits);
        if (bytes) {
            siblings.push_back(JsonDocument::parse(*bytes, found.path, options.limits));
        } else {
            item.about(subject).error(bytes.diagnostics()[0].message, bytes.diagnostics()[0].cause);
        }
    }
    return siblings;
}

std::vector<Sequence> read_animations(std::span<const JsonValue> roots, std::span<const SheetFrame> sheet_frames) {
    std::map<std::string_view, std::size_t> by_name;
    for (std::size_t i = 0; i < sheet_frames.size(); ++i) by_name.emplace(sheet_frames[i].name, i);

    std::vector<Sequence> sequences;
    for (const JsonValue root : roots) {
        for (const JsonValue animation : root["animations"].members()) {
            const std::string subject = clip_label(animation.key());
            Sequence sequence{.name = std::string{animation.key()}, .place = animation.place()};
            for (const JsonValue item : animation.about(subject).items()) {
                const std::string_view name = item.string();
                if (const auto found = by_name.find(name); found != by_name.end()) {
                    sequence.sheet_frames.push_back(found->second);
                } else if (item.kind() == JsonKind::string) {
                    item.error(concat("there is no frame ", quote(name)));
                }
            }
            sequences.push_back(std::move(sequence));
        }
    }
    return sequences;
}

void read_texture_packer(JsonValue first, SheetBuilder& sheet) {
    ReadContext& context = sheet.context();
    const std::vector<JsonDocument> siblings = open_siblings(first, context);
    std::vector<JsonValue> roots{first};
    for (const JsonDocument& sibling : siblings) {
        if (sibling.error) context.diagnostics.add(*sibling.error);
        if (const JsonValue root = JsonValue{sibling, &context.diagnostics}.object()) roots.push_back(root);
    }
    // If a file of the pack failed, make no clips: each of its frames would be reported as missing too.
    const bool complete = !context.diagnostics.has_errors();

    std::vector<SheetFrame> sheet_frames;
    for (const JsonValue root : roots) {
        const JsonValue pages = root["textures"];
        if (!pages) read_page(root, root["meta"].object()["image"], false, sheet, sheet_frames);
        for (const JsonValue page : pages.items()) {
            if (page.object()) read_page(page, page["image"], false, sheet, sheet_frames);
        }
    }
    if (!complete) return;

    std::vector<Sequence> sequences = read_animations(roots, sheet_frames);
    if (sequences.empty()) sequences = sequences_by_name(sheet_frames);
    for (const Sequence& sequence : sequences) {
        if (sheet.count_frames(sequence.sheet_frames.size(), sequence.place)) sheet.add_clip(sequence, sheet_frames);
    }
}

bool detect_json(Input& input) {
    if (input.is_broken_json())
        return input.mentions_key("frames") && input.mentions_key("frame") && input.mentions_key("w");
    const JsonValue root{input.json()};
    // glTF has `textures` too.
    return lists_sprites(root) || (root["frames"] && root["meta"]["image"]) ||
           std::ranges::any_of(root["textures"].items(), lists_sprites);
}

void read_json(ReadContext& context) {
    const JsonValue root = context.json_object();
    if (!root) return;
    SheetBuilder sheet{context};
    const bool timed = has_durations(root);
    context.builder.format = timed ? "Aseprite sheet (JSON)" : "TexturePacker sheet (JSON)";
    (timed ? read_aseprite : read_texture_packer)(root, sheet);
}

}  // namespace

constinit const Format json_format{.detect = detect_json, .read_asset = read_json, .writers = json_writers};

}  // namespace kineo::detail::sheets

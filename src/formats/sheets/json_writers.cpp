// The writers that need nlohmann/json share a file, since that header is slow to compile.
#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "formats/common/writers.hpp"
#include "formats/sheets/sheet.hpp"
#include "formats/webgal/animation.hpp"
#include "io/marks.hpp"
#include "model/text.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::writing {
namespace {

using detail::concat;
using Json = nlohmann::ordered_json;

std::string text_of(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

/// With kineo's mark as its first member.
Json marked(const Json& object) {
    Json json{{detail::mark_key, kineo_mark}};
    for (const auto& [key, value] : object.items()) json[key] = value;
    return json;
}

/// Whole numbers get no fraction, since some readers want integers.
Json number(double value) {
    const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
    return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

/// With the digits of the float, and not those of the double that it widens to.
Json number(float value) { return number(detail::parse_double(concat(value)).value_or(0)); }

Json json_of(Vec2 point) { return {{"x", number(point.x)}, {"y", number(point.y)}}; }
Json json_of(Size size) { return {{"w", size.width}, {"h", size.height}}; }
Json json_of(const Rect& rect) {
    return {{"x", number(rect.x)}, {"y", number(rect.y)}, {"w", number(rect.width)}, {"h", number(rect.height)}};
}

// Olympe banks.

std::string bank_id(std::string_view path) {
    std::string id = detail::repair_utf8(detail::stem_of(path));
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0; };
    std::ranges::replace_if(id, [&](char c) { return !is_digit(c) && !is_letter(c); }, '_');
    return std::ranges::all_of(id, is_digit) ? "bank_" + id : id;
}

Json bank_frame(const Flipbook::Frame& frame) {
    const Cel cel = frame.cel.value_or(Cel{});
    return {{"srcRect", json_of(cel.rect)},
            {"duration", number(to_seconds(frame.duration))},
            {"hotSpot", json_of(-Vec2{cel.matrix.tx, cel.matrix.ty})}};
}

void add_playing(Json& json, const Flipbook::Clip& clip) {
    json["loop"] = clip.loop;
    if (clip.speed != 1) json["speed"] = number(clip.speed);
    if (clip.next) json["nextAnimation"] = *clip.next;
}

/// A bank needs one, though frames that give their own rectangles do not use it.
void add_grid(Json& bank, const Flipbook& book) {
    bank["frameWidth"] = book.frame_size.width;
    bank["frameHeight"] = book.frame_size.height;
    bank["columns"] = std::max(1, book.sheets.front().size.width / book.frame_size.width);
}

Json manual_clip(const Flipbook::Clip& clip, const Flipbook& book) {
    Json json{{"name", clip.name}};
    add_playing(json, clip);
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.cel && frame.cel->sheet != 0) json["spritesheetPath"] = book.sheets[frame.cel->sheet].path;
    }
    for (const Flipbook::Frame& frame : clip.frames) {
        Json& entry = json["frames"].emplace_back(bank_frame(frame));
        for (const FrameEvent& event : frame.events) entry["events"].push_back(event.name);
    }
    return json;
}

Json keyed_clip(const Flipbook::Clip& clip, const Flipbook& book) {
    Json json{{"spritesheet", book.sheets.front().path}};
    add_playing(json, clip);
    for (const Flipbook::Frame& frame : clip.frames) {
        Json& entry = json["frames"].emplace_back(bank_frame(frame));
        // Olympe takes a hot spot of exactly (0, 0) to mean that of the frame before.
        if (Json& spot = entry["hotSpot"]; spot["x"] == 0 && spot["y"] == 0) spot["x"] = 1e-6;
        if (!frame.events.empty()) entry["event"] = frame.events.front().name;
    }
    return json;
}

// Aseprite.

/// Rectangles, points, borders and the origin, as keys that hold until the next. A point is the pivot of the slice of
/// its name.
class Slices {
public:
    void add(std::size_t index, const Flipbook::Frame& frame, const Rect& cell, Vec2 origin) {
        std::map<std::string_view, std::size_t> rectangles;
        std::map<std::string_view, std::size_t> points;
        for (auto& [id, slice] : slices_) slice.now = {};
        for (const Shape& shape : frame.shapes) {
            if (shape.kind != ShapeKind::rectangle) continue;
            const Vec2 corner = shape.center - shape.half_size;
            slices_[{shape.name, rectangles[shape.name]++}].now.bounds = {corner.x, corner.y, 2 * shape.half_size.x,
                                                                          2 * shape.half_size.y};
        }
        for (const auto& [name, matrix] : frame.points) {
            if (name == sheets::origin_name) continue;
            Key& key = slices_[{name, points[name]++}].now;
            if (key.bounds.empty()) key.bounds = {matrix.tx, matrix.ty, 1, 1};
            key.pivot = Vec2{matrix.tx - key.bounds.x, matrix.ty - key.bounds.y};
        }
        const auto origin_key = [&]() -> Key& {
            return slices_[{std::string{sheets::origin_name}, std::numeric_limits<std::size_t>::max()}].now = {cell,
                                                                                                               origin};
        };
        if (origin != Vec2{}) origin_key();
        if (const std::optional<Rect>& middle = frame.middle) {
            const auto holds_it = [&](const auto& entry) {
                return !entry.second.now.bounds.empty() &&
                       unite(entry.second.now.bounds, *middle) == entry.second.now.bounds;
            };
            const auto slice = std::ranges::find_if(slices_, holds_it);
            Key& key = slice != slices_.end() ? slice->second.now : origin_key();
            key.middle = {middle->x - key.bounds.x, middle->y - key.bounds.y, middle->width, middle->height};
        }
        for (auto& [id, slice] : slices_) {
            if (std::exchange(slice.before, slice.now) != slice.now) slice.keys.emplace_back(index, slice.now);
        }
    }

    [[nodiscard]] Json json() const {
        Json all = Json::array();
        for (const auto& [id, slice] : slices_) {
            Json keys = Json::array();
            for (const auto& [frame, key] : slice.keys) {
                keys.push_back({{"frame", frame}, {"bounds", json_of(key.bounds)}});
                if (key.middle) keys.back()["center"] = json_of(*key.middle);
                if (key.pivot) keys.back()["pivot"] = json_of(*key.pivot);
            }
            all.push_back({{"name", id.first}, {"color", "#0000ffff"}, {"keys", std::move(keys)}});
        }
        return all;
    }

private:
    struct Key {
        Rect bounds{};  ///< Empty hides the slice.
        std::optional<Vec2> pivot{};
        std::optional<Rect> middle{};

        bool operator==(const Key&) const = default;
    };

    struct Slice {
        Key before{};
        Key now{};
        std::vector<std::pair<std::size_t, Key>> keys{};
    };

    /// By name, and by position among a frame's shapes of that name.
    std::map<std::pair<std::string, std::size_t>, Slice> slices_;
};

/// An event is the user data of a cel, so a frame's second event needs a second layer.
void add_events(Json& layers, std::size_t index, const Flipbook::Frame& frame) {
    for (std::size_t i = 0; i < frame.events.size(); ++i) {
        if (i == layers.size())
            layers.push_back({{"name", concat("Events ", i + 1)}, {"opacity", 255}, {"blendMode", "normal"}});
        layers[i]["cels"].push_back({{"frame", index}, {"data", frame.events[i].name}});
    }
}

Json aseprite_tag(const Flipbook::Clip& clip, std::size_t from) {
    Json tag{{"name", clip.name},
             {"from", from},
             {"to", from + clip.frames.size() - 1},
             {"direction", "forward"},
             {"color", "#000000ff"}};
    if (!clip.loop) tag["repeat"] = "1";
    return tag;
}

Json aseprite_frame(const Flipbook::Frame& frame, std::string name, const Rect& cell) {
    const Cel cel = frame.cel.value_or(Cel{});
    return {{"filename", std::move(name)},
            {"frame", json_of(cel.rect)},
            {"rotated", false},
            {"trimmed", cel.bounds() != cell},
            {"spriteSourceSize", json_of(cel.bounds())},
            {"sourceSize", json_of(Size{static_cast<int>(cell.width), static_cast<int>(cell.height)})},
            {"duration", frame.duration / std::chrono::milliseconds{1}}};
}

// WebGAL.

/// Puts the running `time` where each key had its `duration`.
Json timed_from_start(const Json& segments) {
    Json keyframes = Json::array();
    double time = 0;
    for (const Json& segment : segments) {
        const auto duration = segment.find("duration");
        if (duration != segment.end() && duration->is_number()) time += duration->get<double>();
        Json keyframe{{"time", number(time)}};
        for (auto member = segment.begin(); member != segment.end(); ++member) {
            if (member.key() != "duration" && member.key() != "time") keyframe[member.key()] = member.value();
        }
        keyframes.push_back(std::move(keyframe));
    }
    return keyframes;
}

}  // namespace

Result<std::string> write_bank(const Flipbook& book, std::string_view path) {
    Json bank{{"id", bank_id(path)}, {"spritesheetPath", book.sheets.front().path}};
    add_grid(bank, book);
    for (const Flipbook::Clip& clip : book.clips) bank["animations"].push_back(manual_clip(clip, book));
    Diagnostics advice;
    advice.warning({std::string{path}}, "this is the dialect of Olympe's manual, which no version of Olympe loads; for "
                                        "Olympe itself use --to bank-keyed");
    return {text_of(marked(bank)), advice};
}

Result<std::string> write_keyed_bank(const Flipbook& book, std::string_view path) {
    Json bank{{"bankId", bank_id(path)}};
    add_grid(bank, book);
    for (const Flipbook::Clip& clip : book.clips) bank["animations"][clip.name] = keyed_clip(clip, book);
    return text_of(marked(bank));
}

Result<std::string> write_aseprite(const Flipbook& book, std::string_view /*path*/) {
    Json frames = Json::array();
    Json tags = Json::array();
    Json layers = Json::array();
    nlohmann::json animations;  // PixiJS reads these, and no tags.
    Slices slices;
    for (const Flipbook::Clip& clip : book.clips) {
        const bool is_listed = !clip.is_loose && !animations.contains(clip.name);
        if (!clip.is_loose) tags.push_back(aseprite_tag(clip, frames.size()));
        for (const Flipbook::Frame& frame : clip.frames) {
            // Phaser finds a tag's frames by these names.
            const bool keeps_name = clip.is_loose && frame.name.find_first_not_of("0123456789") != std::string::npos;
            const std::string name = keeps_name ? frame.name : concat(frames.size());
            if (is_listed) animations[clip.name].push_back(name);
            slices.add(frames.size(), frame, clip.cell, book.origin);
            add_events(layers, frames.size(), frame);
            frames.push_back(aseprite_frame(frame, name, clip.cell));
        }
    }

    const Flipbook::Sheet& sheet = book.sheets.front();
    const Json meta{{"app", "kineo"},
                    {"version", "1.0"},
                    {"image", sheet.path},
                    {"format", "RGBA8888"},
                    {"size", json_of(sheet.size)},
                    {"scale", "1"},
                    {"frameTags", std::move(tags)},
                    {"layers", std::move(layers)},
                    {"slices", slices.json()}};
    return text_of(marked({{"frames", std::move(frames)}, {"animations", Json(animations)}, {"meta", meta}}));
}

Result<std::string> upgrade_webgal(std::string_view bytes, std::string_view path, const Limits& limits,
                                   bool with_mark) {
    const Result<webgal::Animation> animation =
        webgal::animation_of(detail::JsonDocument::parse(bytes, path, limits), limits);
    if (!animation) return animation.diagnostics();
    if (animation->dialect == webgal::Dialect::v2) return std::string{bytes};

    std::string decoded;
    Json root =
        Json::parse(detail::decode_text(bytes, decoded), nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    Json keyframes = timed_from_start(root.is_array() ? root : root["keyframes"]);
    if (root.is_array()) root = Json::object();
    root["version"] = 2;
    if (animation->dialect == webgal::Dialect::legacy) {
        root["relative"] = false;
        root["inherit"] = false;
        // Legacy holds its first segment from the start, where v2 would move to it from the base.
        if (!keyframes.empty() && keyframes.front()["time"] != 0) {
            Json held = keyframes.front();
            held["time"] = 0;
            keyframes.insert(keyframes.begin(), std::move(held));
        }
    }
    root["keyframes"] = std::move(keyframes);
    Diagnostics losses;
    if (detail::has_json_comments(bytes)) losses.warning({std::string{path}}, "comments are not kept");
    return {text_of(with_mark ? marked(root) : root), losses};
}

}  // namespace kineo::writing

// The writers that need nlohmann/json share a file, since that header is slow to compile.
#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "formats/paths.hpp"
#include "formats/strings.hpp"
#include "formats/webgal/animation.hpp"
#include "formats/writing/writers.hpp"
#include "model/text.hpp"

namespace kineo::writing {
namespace {

using detail::concat;
using Json = nlohmann::ordered_json;

std::string text_of(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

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
    Json json{{"srcRect", json_of(cel.rect)},
              {"duration", number(to_seconds(frame.duration))},
              {"hotSpot", json_of(-Vec2{cel.matrix.tx, cel.matrix.ty})}};
    for (const FrameEvent& event : frame.events) json["events"].push_back(event.name);
    return json;
}

Json bank_clip(const Flipbook::Clip& clip, const Flipbook& book) {
    Json json{{"name", clip.name}, {"loop", clip.loop}};
    if (clip.speed != 1) json["speed"] = number(clip.speed);
    if (clip.next) json["nextAnimation"] = *clip.next;
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.cel && frame.cel->sheet != 0) json["spritesheetPath"] = book.sheets[frame.cel->sheet].path;
    }
    for (const Flipbook::Frame& frame : clip.frames) json["frames"].push_back(bank_frame(frame));
    return json;
}

// Aseprite.

/// Rectangles and points, as keys that hold until the next. A point is the pivot of the slice of its name.
class Slices {
public:
    void add(std::size_t index, const Flipbook::Frame& frame) {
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
            Key& key = slices_[{name, points[name]++}].now;
            if (key.bounds.empty()) key.bounds = {matrix.tx, matrix.ty, 1, 1};
            key.pivot = Vec2{matrix.tx - key.bounds.x, matrix.ty - key.bounds.y};
        }
        for (auto& [id, slice] : slices_) {
            if (std::exchange(slice.before, slice.now) != slice.now) slice.keys.emplace_back(index, slice.now);
        }
    }

    void add_origin(Vec2 origin, Size frame) {
        const Key key{{0, 0, static_cast<float>(frame.width), static_cast<float>(frame.height)}, origin};
        slices_[{"origin", std::numeric_limits<std::size_t>::max()}].keys.emplace_back(0, key);
    }

    [[nodiscard]] Json json() const {
        Json all = Json::array();
        for (const auto& [id, slice] : slices_) {
            Json keys = Json::array();
            for (const auto& [frame, key] : slice.keys) {
                keys.push_back({{"frame", frame}, {"bounds", json_of(key.bounds)}});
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

Json aseprite_frame(const Flipbook::Frame& frame, std::string name, Size whole) {
    const Cel cel = frame.cel.value_or(Cel{});
    const Rect untrimmed{0, 0, static_cast<float>(whole.width), static_cast<float>(whole.height)};
    return {{"filename", std::move(name)},
            {"frame", json_of(cel.rect)},
            {"rotated", false},
            {"trimmed", cel.bounds() != untrimmed},
            {"spriteSourceSize", json_of(cel.bounds())},
            {"sourceSize", json_of(whole)},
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
    // The grid is required, though frames that give their own rectangles do not use it.
    Json bank{{"id", bank_id(path)},
              {"spritesheetPath", book.sheets.front().path},
              {"frameWidth", book.frame_size.width},
              {"frameHeight", book.frame_size.height},
              {"columns", std::max(1, book.sheets.front().size.width / book.frame_size.width)},
              {"animations", Json::array()}};
    for (const Flipbook::Clip& clip : book.clips) bank["animations"].push_back(bank_clip(clip, book));
    return text_of(bank);
}

Result<std::string> write_aseprite(const Flipbook& book, std::string_view path) {
    Json frames = Json::array();
    Json tags = Json::array();
    Slices slices;
    for (const Flipbook::Clip& clip : book.clips) {
        tags.push_back({{"name", clip.name},
                        {"from", frames.size()},
                        {"to", frames.size() + clip.frames.size() - 1},
                        {"direction", "forward"},
                        {"color", "#000000ff"}});
        if (!clip.loop) tags.back()["repeat"] = "1";
        for (const Flipbook::Frame& frame : clip.frames) {
            slices.add(frames.size(), frame);
            frames.push_back(aseprite_frame(frame, concat(detail::stem_of(path), " ", frames.size()), book.frame_size));
        }
    }
    if (book.origin != Vec2{}) slices.add_origin(book.origin, book.frame_size);

    const Flipbook::Sheet& sheet = book.sheets.front();
    Json meta{{"app", "kineo"}, {"image", sheet.path}, {"format", "RGBA8888"}};
    if (!sheet.size.empty()) meta["size"] = json_of(sheet.size);
    meta["scale"] = "1";
    meta["frameTags"] = std::move(tags);
    meta["slices"] = slices.json();
    return text_of({{"frames", std::move(frames)}, {"meta", std::move(meta)}});
}

Result<std::string> upgrade_webgal(std::string_view bytes, std::string_view path, const Limits& limits) {
    const Result<webgal::Animation> animation =
        webgal::animation_of(detail::JsonDocument::parse(bytes, path, limits), limits);
    if (!animation) return animation.diagnostics();
    if (animation->dialect == webgal::Dialect::v2) return std::string{bytes};

    Json root = Json::parse(bytes, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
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
    return text_of(root);
}

}  // namespace kineo::writing

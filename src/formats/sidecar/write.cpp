#include <cmath>

#include "formats/sidecar/sidecar.hpp"
#include "model/text.hpp"
#include "parse/json.hpp"

// Unlike `JsonBuilder`, this keeps each shape, point and event on one line, as a person would write them.
namespace kineo::detail::sidecar {
namespace {

using Lines = std::vector<std::string>;

std::string joined(const Lines& items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items) text += concat(&item == items.data() ? "" : separator, item);
    return text;
}

/// One item a line, between the two `brackets`.
std::string block(std::string_view brackets, const Lines& items) {
    std::string text{brackets.front()};
    for (const char c : "\n" + joined(items, ",\n")) text += c == '\n' ? "\n  " : std::string{c};
    return items.empty() ? std::string{brackets} : text + '\n' + brackets.back();
}

std::string as_json(bool flag) { return flag ? "true" : "false"; }
std::string as_json(int number) { return concat(number); }
std::string as_json(std::floating_point auto number) { return std::isfinite(number) ? concat(number + 0) : "null"; }
std::string as_json(const std::string& text) { return json_string(text); }
std::string tuple_json(auto... numbers) { return concat("[", joined({as_json(numbers)...}, ", "), "]"); }
std::string as_json(Vec2 point) { return tuple_json(point.x, point.y); }
std::string as_json(const Rect& rect) { return tuple_json(rect.x, rect.y, rect.width, rect.height); }
std::string as_json(Origin origin) {
    return origin.is_fraction ? as_json(fraction_text(origin.at)) : as_json(origin.at);
}
std::string as_json(Range frames) {
    return frames.count == 1 ? concat(frames.first) : as_json(concat(frames.first, "-", frames.end() - 1));
}

template <class T>
std::string as_json(const std::vector<T>& items) {
    Lines texts;
    for (const T& item : items) texts.push_back(as_json(item));
    return concat("[", joined(texts, ", "), "]");
}

/// The members of an object, in the order that they are added.
struct Members {
    Lines lines;

    void add_json(std::string_view key, std::string_view json) {
        lines.push_back(concat(json_string(key), ": ", json));
    }
    void add(const Sidecar::OtherKeys& others) {
        for (const auto& [key, json] : others) add_json(key, json);
    }
    /// Leaves out a value that the reader would assume.
    template <class T>
    void add(std::string_view key, const T& value, const T& assumed = {}) {
        if (value != assumed) add_json(key, as_json(value));
    }
    template <class T>
    void add(std::string_view key, const std::optional<T>& value) {
        if (value) add_json(key, as_json(*value));
    }
    [[nodiscard]] std::string on_one_line() const { return concat("{", joined(lines, ", "), "}"); }
};

/// The corner with the fewest decimals that gives this centre, so that a number which was read is written back as it
/// was.
float corner_of(float center, float half_size) {
    for (const double scale : {1., 1e1, 1e2, 1e3, 1e4}) {
        const auto corner = static_cast<float>(std::round((double{center} - half_size) * scale) / scale);
        if (corner + half_size == center) return corner;
    }
    return center - half_size;
}

std::string entry_json(const Sidecar::ShapeEntry& entry) {
    const auto& [name, kind, center, half_size, vertices] = entry.shape;
    Members members;
    members.add_json("name", as_json(name));
    members.add("frames", entry.frames);
    if (kind == ShapeKind::rectangle) {
        members.add_json("rect", tuple_json(corner_of(center.x, half_size.x), corner_of(center.y, half_size.y),
                                            half_size.x * 2, half_size.y * 2));
    } else if (kind == ShapeKind::circle) {
        members.add_json("circle", tuple_json(center.x, center.y, half_size.x));
    } else {
        std::vector<Vec2> corners = vertices;
        for (Vec2& corner : corners) corner = corner + center;
        members.add_json("polygon", as_json(corners));
    }
    members.add(entry.other_keys);
    return members.on_one_line();
}

std::string entry_json(const Sidecar::PointEntry& point) {
    Members members;
    members.add_json("name", as_json(point.name));
    members.add("frames", point.frames);
    members.add_json("at", as_json(point.at));
    members.add("degrees", point.degrees);
    members.add("behind", point.behind);
    members.add(point.other_keys);
    return members.on_one_line();
}

std::string entry_json(const Sidecar::EventEntry& entry) {
    const std::string& payload = entry.event.payload;
    Members members;
    members.add_json("name", as_json(entry.event.name));
    members.add_json("frames", as_json(entry.frames));
    const bool is_json = entry.is_payload_json && !JsonDocument::parse(payload, {}, {}).error;
    if (!payload.empty()) members.add_json("payload", is_json ? payload : as_json(payload));
    members.add(entry.other_keys);
    return members.on_one_line();
}

template <class Entry>
void add_entries(Members& members, std::string_view key, const std::vector<Entry>& entries) {
    Lines lines;
    for (const Entry& entry : entries) lines.push_back(entry_json(entry));
    if (!lines.empty()) members.add_json(key, block("[]", lines));
}

std::string clip_json(const Sidecar::ClipEntry& clip) {
    Members members;
    members.add(clip.other_keys);
    members.add("cells", cells_text(clip.cells));
    members.add("fps", clip.fps);
    members.add("loop", clip.loop);
    members.add("speed", clip.speed);
    members.add("next", clip.next);
    if (clip.events.empty() && clip.shapes.empty() && clip.points.empty()) return members.on_one_line();
    add_entries(members, "events", clip.events);
    add_entries(members, "shapes", clip.shapes);
    add_entries(members, "points", clip.points);
    return block("{}", members.lines);
}

Members load_members(const Sidecar& sidecar) {
    const LoadOptions& options = sidecar.load;
    Members members;
    members.add(sidecar.other_load_keys);
    members.add("rect", options.rect);
    if (const std::optional<ImageGrid>& grid = options.grid) {
        members.add_json("grid", tuple_json(grid->cell.width, grid->cell.height));
        members.add("spacing", grid->spacing);
        members.add("margin", grid->margin);
        members.add("fps", grid->fps, ImageGrid{}.fps);
    }
    for_each_plain_option([&](std::string_view key, auto member) { members.add(key, options.*member); });
    Members offsets;
    for (const auto& [clip, offset] : options.clip_offsets) offsets.add_json(clip, as_json(offset));
    if (!offsets.lines.empty()) members.add_json("clip_offsets", block("{}", offsets.lines));
    return members;
}

}  // namespace
}  // namespace kineo::detail::sidecar

std::string kineo::Sidecar::to_text() const {
    using namespace detail::sidecar;
    Members members;
    members.add(other_keys);
    members.add("version", detail::sidecar::version);
    members.add("file", file);
    members.add("graph", graph);
    if (const Lines options = load_members(*this).lines; !options.empty())
        members.add_json("load", block("{}", options));
    members.add("origin", origin);
    add_entries(members, "shapes", shapes);
    add_entries(members, "points", points);
    Members by_name;
    for (const ClipEntry& clip : clips) by_name.add_json(clip.name, clip_json(clip));
    if (!clips.empty()) members.add_json("clips", block("{}", by_name.lines));
    return comments + block("{}", members.lines) + '\n';
}

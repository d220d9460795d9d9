// Writes the JSON that Aseprite exports.
#include <algorithm>
#include <limits>
#include <map>

#include "formats/common/sheet_builder.hpp"
#include "formats/sheets/sheets.hpp"
#include "parse/json_builder.hpp"

namespace kineo::detail::sheets {
namespace {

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
        for (const auto& [name, matrix, behind] : frame.points) {
            if (name == origin_name) continue;
            Key& key = slices_[{name, points[name]++}].now;
            if (key.bounds.empty()) key.bounds = {matrix.tx, matrix.ty, 1, 1};
            key.pivot = Vec2{matrix.tx - key.bounds.x, matrix.ty - key.bounds.y};
        }
        const auto origin_key = [&]() -> Key& {
            return slices_[{std::string{origin_name}, std::numeric_limits<std::size_t>::max()}].now = {cell, origin};
        };
        if (origin != Vec2{}) origin_key();
        if (const std::optional<Rect>& center_rect = frame.center_rect) {
            const auto holds_it = [&](const auto& entry) {
                return !entry.second.now.bounds.empty() &&
                       unite(entry.second.now.bounds, *center_rect) == entry.second.now.bounds;
            };
            const auto slice = std::ranges::find_if(slices_, holds_it);
            Key& key = slice != slices_.end() ? slice->second.now : origin_key();
            key.center_rect = {center_rect->x - key.bounds.x, center_rect->y - key.bounds.y, center_rect->width,
                               center_rect->height};
        }
        for (auto& [id, slice] : slices_) {
            if (std::exchange(slice.before, slice.now) != slice.now) slice.keys.emplace_back(index, slice.now);
        }
    }

    [[nodiscard]] JsonBuilder json() const {
        JsonBuilder all = JsonBuilder::array();
        for (const auto& [id, slice] : slices_) {
            JsonBuilder keys = JsonBuilder::array();
            for (const auto& [frame, key] : slice.keys) {
                JsonBuilder& entry = keys.push_back({{"frame", frame}, {"bounds", key.bounds}});
                if (key.center_rect) entry["center"] = *key.center_rect;
                if (key.pivot) entry["pivot"] = *key.pivot;
            }
            all.push_back({{"name", id.first}, {"color", "#0000ffff"}, {"keys", std::move(keys)}});
        }
        return all;
    }

private:
    struct Key {
        Rect bounds{};  ///< Empty hides the slice.
        std::optional<Vec2> pivot{};
        std::optional<Rect> center_rect{};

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
void add_events(std::vector<JsonBuilder>& layers, std::size_t index, const Flipbook::Frame& frame) {
    for (std::size_t i = 0; i < frame.events.size(); ++i) {
        if (i == layers.size())
            layers.push_back({{"name", concat("Events ", i + 1)}, {"opacity", 255}, {"blendMode", "normal"}});
        layers[i]["cels"].push_back({{"frame", index}, {"data", frame.events[i].name}});
    }
}

JsonBuilder aseprite_tag(const Flipbook::Clip& clip, std::size_t from) {
    JsonBuilder tag{{"name", clip.name},
                    {"from", from},
                    {"to", from + clip.frames.size() - 1},
                    {"direction", "forward"},
                    {"color", "#000000ff"}};
    if (!clip.loop) tag["repeat"] = "1";
    return tag;
}

JsonBuilder aseprite_frame(const Flipbook::Frame& frame, std::string name, const Rect& cell) {
    const Cel cel = frame.cel.value_or(Cel{});
    return {{"filename", std::move(name)},
            {"frame", cel.rect},
            {"rotated", false},
            {"trimmed", cel.bounds() != cell},
            {"spriteSourceSize", cel.bounds()},
            {"sourceSize", Size{static_cast<int>(cell.width), static_cast<int>(cell.height)}},
            {"duration", frame.duration / std::chrono::milliseconds{1}}};
}

Result<std::string> write_aseprite(const Flipbook& flipbook, std::string_view /*path*/) {
    JsonBuilder frames = JsonBuilder::array();
    JsonBuilder tags = JsonBuilder::array();
    std::vector<JsonBuilder> layers;
    std::map<std::string_view, JsonBuilder> animations;  // PixiJS reads these, and no tags.
    Slices slices;
    for (const Flipbook::Clip& clip : flipbook.clips) {
        const bool is_listed = !clip.is_unused_sprite && !animations.contains(clip.name);
        if (!clip.is_unused_sprite) tags.push_back(aseprite_tag(clip, frames.children().size()));
        for (const Flipbook::Frame& frame : clip.frames) {
            const std::size_t index = frames.children().size();
            // Phaser finds a tag's frames by these names.
            const bool keeps_name =
                clip.is_unused_sprite && frame.name.find_first_not_of("0123456789") != std::string::npos;
            const std::string name = keeps_name ? frame.name : concat(index);
            if (is_listed) animations[clip.name].push_back(name);
            slices.add(index, frame, clip.cell, flipbook.origin);
            add_events(layers, index, frame);
            frames.push_back(aseprite_frame(frame, name, clip.cell));
        }
    }

    JsonBuilder layer_list = JsonBuilder::array();
    for (JsonBuilder& layer : layers) layer_list.push_back(std::move(layer));
    JsonBuilder frames_by_clip;
    for (auto& [name, names] : animations) frames_by_clip.add(name, std::move(names));

    const Flipbook::Sheet& sheet = flipbook.sheets.front();
    const JsonBuilder meta{
        {"app", "kineo"},         {"version", "1.0"}, {"image", sheet.path},          {"format", "RGBA8888"},
        {"size", sheet.size},     {"scale", "1"},     {"frameTags", std::move(tags)}, {"layers", std::move(layer_list)},
        {"slices", slices.json()}};
    const JsonBuilder root{{"frames", std::move(frames)}, {"animations", std::move(frames_by_clip)}, {"meta", meta}};
    return root.with_mark().to_text();
}

constexpr Capabilities json_capabilities = [] {
    using enum AssetFeature;
    return Capabilities{{missing_sheets, unused_sprites, blank_frames, instants, durations, origin, repeated_clip_names,
                         any_clip_names, any_shape_names},
                        Space::corner,
                        std::chrono::milliseconds{1}};
}();

}  // namespace

constinit const std::array<Writer, 1> json_writers{{{
    .id = OutputFormat::aseprite,
    .name = "aseprite",
    .title = "Aseprite JSON",
    .write = write_aseprite,
    .capabilities = json_capabilities,
    .needs_content = true,
    .engines_ignoring_trim = "peachy and other players that ignore spriteSourceSize",
    .native_source_prefix = "Aseprite sheet",
}}};

}  // namespace kineo::detail::sheets

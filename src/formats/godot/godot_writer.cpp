#include <algorithm>
#include <map>

#include "formats/godot/godot.hpp"
#include "kineo/io/files.hpp"
#include "model/text.hpp"

namespace kineo::detail::godot {
namespace {

std::string string_literal(std::string_view text) {
    std::string literal{'"'};
    for (const char c : text) {
        switch (c) {
            case '\n': literal += "\\n"; break;
            case '\r': literal += "\\r"; break;
            case '"':
            case '\\': literal += {'\\', c}; break;
            default: literal += c;
        }
    }
    return literal + '"';
}

/// Godot takes a number with neither a point nor an exponent for an integer.
std::string real(double number) {
    const std::string text = concat(number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string rect2(const Rect& r) { return concat("Rect2(", r.x, ", ", r.y, ", ", r.width, ", ", r.height, ")"); }

std::string sheet_id(std::size_t sheet) { return concat("\"", sheet + 1, "_sheet\""); }

/// The `AtlasTexture` sections. Equal frames share one.
class AtlasTextures {
public:
    explicit AtlasTextures(bool is_padded) : is_padded_{is_padded} {}

    std::string reference(const std::optional<Cel>& cel, const Rect& cell) {
        // A region of no size would mean the whole sheet.
        if (!cel || cel->rect.empty()) return "null";
        const Rect margin{cel->matrix.tx, cel->matrix.ty, cell.width - cel->rect.width, cell.height - cel->rect.height};
        std::string body = concat("atlas = ExtResource(", sheet_id(cel->sheet), ")\nregion = ", rect2(cel->rect), "\n");
        if (margin != Rect{}) body += concat("margin = ", rect2(margin), "\n");

        // Without `filter_clip`, filtering samples the neighbouring picture.
        if (!is_padded_) body += "filter_clip = true\n";
        const auto [known, is_new] = ids_.try_emplace(body, concat("\"AtlasTexture_", ids_.size() + 1, "\""));
        if (is_new) text_ += concat("[sub_resource type=\"AtlasTexture\" id=", known->second, "]\n", body, "\n");
        return concat("SubResource(", known->second, ")");
    }

    [[nodiscard]] std::size_t count() const { return ids_.size(); }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    bool is_padded_;
    std::map<std::string, std::string> ids_;
    std::string text_;
};

/// The duration of a frame of weight 1: the shortest, so that a clip of equal frames has only weights of 1.
Flicks base_frame_time(const Flipbook::Clip& clip) {
    std::optional<Flicks> shortest;
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.duration > Flicks{}) shortest = std::min(frame.duration, shortest.value_or(Flicks::max()));
    }
    constexpr Flicks godot_default = std::chrono::milliseconds{200};
    return clip.speed == 0 ? std::chrono::seconds{1} : shortest.value_or(godot_default);
}

std::string animation_of(const Flipbook::Clip& clip, AtlasTextures& textures) {
    const auto to_weight = [base = static_cast<double>(base_frame_time(clip).count())](Flicks time) {
        return static_cast<double>(time.count()) / base;
    };
    std::string frames;
    for (const Flipbook::Frame& frame : clip.frames) {
        frames += concat(frames.empty() ? "" : ", ", "{\n\"duration\": ", real(to_weight(frame.duration)),
                         ",\n\"texture\": ", textures.reference(frame.cel, clip.cell), "\n}");
    }
    return concat("{\n\"frames\": [", frames, "],\n\"loop\": ", clip.loop ? "true" : "false", ",\n\"name\": &",
                  string_literal(clip.name), ",\n\"speed\": ", real(clip.speed * to_weight(std::chrono::seconds{1})),
                  "\n}");
}

using enum AssetFeature;
constexpr Capabilities capabilities{{missing_sheets, split_texels, several_sheets, sheets_in_a_clip, blank_frames,
                                     durations, exact_times, fractional_offsets, fractional_shapes, any_clip_names},
                                    Space::centred_corner};

Result<std::string> write_godot(const Flipbook& flipbook, std::string_view /*path*/) {
    AtlasTextures textures{flipbook.is_padded};
    std::string animations;
    for (const Flipbook::Clip& clip : flipbook.clips) {
        animations += concat(animations.empty() ? "" : ", ", animation_of(clip, textures));
    }
    std::string sheets;
    for (std::size_t i = 0; i < flipbook.sheets.size(); ++i) {
        sheets += concat("[ext_resource type=\"Texture2D\" path=", string_literal(flipbook.sheets[i].path),
                         " id=", sheet_id(i), "]\n");
    }
    return concat("[gd_resource type=\"SpriteFrames\" load_steps=", flipbook.sheets.size() + textures.count() + 1,
                  " format=3]\n\n; ", kineo_mark, "\n\n", sheets, sheets.empty() ? "" : "\n", textures.text(),
                  "[resource]\nanimations = [", animations, "]\n");
}

}  // namespace

constinit const std::array<Writer, 1> writers{{{
    .id = OutputFormat::godot,
    .name = "godot",
    .title = "a Godot resource",
    .extension = ".tres",
    .write = write_godot,
    .capabilities = capabilities,
    .path_base = PathBase::godot_project,
}}};

}  // namespace kineo::detail::godot

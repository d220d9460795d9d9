#include <algorithm>
#include <map>

#include "formats/common/writers.hpp"
#include "kineo/io/files.hpp"
#include "model/text.hpp"

namespace kineo::writing {
namespace {

using detail::concat;

std::string string_literal(std::string_view text) {
    std::string literal{'"'};
    for (const char c : text) {
        if (c == '\n') {
            literal += "\\n";
        } else if (c == '\r') {
            literal += "\\r";
        } else {
            if (c == '"' || c == '\\') literal += '\\';
            literal += c;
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

        // Without it, filtering takes in the texels of the next picture.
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

/// The time that a weight of 1 stands for: the shortest frame's, so that an even clip has only weights of 1.
Flicks beat_of(const Flipbook::Clip& clip) {
    std::optional<Flicks> shortest;
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.duration > Flicks{}) shortest = std::min(frame.duration, shortest.value_or(Flicks::max()));
    }
    constexpr Flicks godots_default = std::chrono::milliseconds{200};
    return clip.speed == 0 ? std::chrono::seconds{1} : shortest.value_or(godots_default);
}

std::string animation_of(const Flipbook::Clip& clip, AtlasTextures& textures) {
    const auto beats = [beat = static_cast<double>(beat_of(clip).count())](Flicks time) {
        return static_cast<double>(time.count()) / beat;
    };
    std::string frames;
    for (const Flipbook::Frame& frame : clip.frames) {
        frames += concat(frames.empty() ? "" : ", ", "{\n\"duration\": ", real(beats(frame.duration)),
                         ",\n\"texture\": ", textures.reference(frame.cel, clip.cell), "\n}");
    }
    return concat("{\n\"frames\": [", frames, "],\n\"loop\": ", clip.loop ? "true" : "false", ",\n\"name\": &",
                  string_literal(clip.name), ",\n\"speed\": ", real(clip.speed * beats(std::chrono::seconds{1})),
                  "\n}");
}

}  // namespace

Result<std::string> write_godot(const Flipbook& book, std::string_view /*path*/) {
    AtlasTextures textures{book.is_padded};
    std::string animations;
    for (const Flipbook::Clip& clip : book.clips) {
        animations += concat(animations.empty() ? "" : ", ", animation_of(clip, textures));
    }
    std::string sheets;
    for (std::size_t i = 0; i < book.sheets.size(); ++i) {
        sheets += concat("[ext_resource type=\"Texture2D\" path=", string_literal(book.sheets[i].path),
                         " id=", sheet_id(i), "]\n");
    }
    return concat("[gd_resource type=\"SpriteFrames\" load_steps=", book.sheets.size() + textures.count() + 1,
                  " format=3]\n\n; ", kineo_mark, "\n\n", sheets, sheets.empty() ? "" : "\n", textures.text(),
                  "[resource]\nanimations = [", animations, "]\n");
}

}  // namespace kineo::writing

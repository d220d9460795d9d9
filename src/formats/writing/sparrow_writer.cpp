#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "formats/format.hpp"
#include "formats/writing/features.hpp"
#include "formats/writing/writers.hpp"

namespace kineo::writing {
namespace {

using detail::concat;

/// XML 1.0 has no spelling for most control characters.
bool fits_xml(std::string_view text) {
    const auto is_control = [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; };
    return std::ranges::none_of(text, is_control);
}

std::string four_digits(std::size_t number) { return concat(most_numbered_frames + number).substr(1); }

Vec2 pivot_of(const Flipbook::Frame& frame, const Flipbook& book) {
    const auto pivot = std::ranges::find(frame.points, pivot_name, &Point::name);
    return pivot == frame.points.end() ? book.origin : Vec2{pivot->matrix.tx, pivot->matrix.ty};
}

void describe(pugi::xml_node element, const Flipbook::Frame& frame, const Flipbook& book, bool with_pivot) {
    const auto set = [&](const char* name, auto value) { element.append_attribute(name) = concat(value).c_str(); };
    const Cel cel = frame.cel.value_or(Cel{});
    set("x", cel.rect.x);
    set("y", cel.rect.y);
    set("width", cel.rect.width);
    set("height", cel.rect.height);
    set("frameX", 0 - cel.bounds().x);
    set("frameY", 0 - cel.bounds().y);
    set("frameWidth", book.frame_size.width);
    set("frameHeight", book.frame_size.height);
    if (cel.matrix.a == 0) set("rotated", "true");
    if (!with_pivot) return;
    set("pivotX", pivot_of(frame, book).x);
    set("pivotY", pivot_of(frame, book).y);
}

}  // namespace

std::string sparrow_clip_name(std::string_view name) {
    name = name.substr(0, name.find_last_not_of(" _-/") + 1);
    return name.empty() ? "default" : std::string{name};
}

Result<std::string> write_sparrow(const Flipbook& book, std::string_view path) {
    Diagnostics errors;
    const auto refuse = [&](std::string_view subject, std::string_view why) {
        errors.error({std::string{path}}, concat(subject, ": ", why));
    };
    const std::string& image = book.sheets.front().path;
    if (!fits_xml(image)) refuse(detail::quote(image), "XML cannot hold the control character in this path");

    pugi::xml_document document;
    pugi::xml_node atlas = document.append_child("TextureAtlas");
    atlas.append_attribute("imagePath") = image.c_str();
    for (const Flipbook::Clip& clip : book.clips) {
        const std::string subject = detail::clip_subject(clip.name);
        if (!fits_xml(clip.name)) refuse(subject, "XML cannot hold the control character in its name");
        if (clip.frames.size() > most_numbered_frames) {
            refuse(subject, concat("Sparrow can number ", most_numbered_frames, " frames, not ", clip.frames.size()));
            continue;
        }
        const bool has_pivots = std::ranges::any_of(
            clip.frames, [&](const Flipbook::Frame& frame) { return pivot_of(frame, book) != Vec2{}; });
        Vec2 pivot;  // One holds until the next, and the first holds from the start.
        for (std::size_t i = 0; i < clip.frames.size(); ++i) {
            pugi::xml_node element = atlas.append_child("SubTexture");
            element.append_attribute("name") = concat(clip.name, four_digits(i)).c_str();
            const Vec2 earlier = std::exchange(pivot, pivot_of(clip.frames[i], book));
            describe(element, clip.frames[i], book, i == 0 ? has_pivots : pivot != earlier);
        }
    }

    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n";
    document.save(text, "\t", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return {text.str(), std::move(errors)};
}

}  // namespace kineo::writing

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "formats/common/frame_names.hpp"
#include "formats/common/sheet_builder.hpp"
#include "formats/sheets/sheets.hpp"
#include "io/marks.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::sheets {
namespace {

bool fits_xml(std::string_view text) { return is_utf8(text) && fits_in_xml(text); }

Vec2 pivot_of(const Flipbook::Frame& frame, const Flipbook& flipbook) {
    const auto pivot = std::ranges::find(frame.points, pivot_name, &Point::name);
    return pivot == frame.points.end() ? flipbook.origin : Vec2{pivot->matrix.tx, pivot->matrix.ty};
}

void describe(pugi::xml_node element, const Flipbook::Frame& frame, const Rect& cell, std::optional<Vec2> pivot) {
    const auto set = [&](const char* name, const auto& value) {
        element.append_attribute(name) = concat(value).c_str();
    };
    const Cel cel = frame.cel.value_or(Cel{});
    set("name", frame.name);
    set("x", cel.rect.x);
    set("y", cel.rect.y);
    set("width", cel.rect.width);
    set("height", cel.rect.height);
    // Write these only if needed: Phaser misplaces any frame that has them.
    if (cel.bounds() != cell) {
        set("frameX", 0 - cel.bounds().x);
        set("frameY", 0 - cel.bounds().y);
        set("frameWidth", cell.width);
        set("frameHeight", cell.height);
    }
    if (!pivot) return;
    set("pivotX", pivot->x);
    set("pivotY", pivot->y);
}

void warn_of_prefixes(const Flipbook& flipbook, std::string_view path, Diagnostics& diagnostics) {
    std::map<std::string_view, const Flipbook::Clip*> owners;
    for (const Flipbook::Clip& clip : flipbook.clips) {
        for (const Flipbook::Frame& frame : clip.frames) owners.emplace(frame.name, &clip);
    }
    for (const Flipbook::Clip& clip : flipbook.clips) {
        auto other = owners.lower_bound(clip.name);
        while (other != owners.end() && other->second == &clip) ++other;
        if (clip.is_unused_sprite || other == owners.end() || !other->first.starts_with(clip.name)) continue;
        diagnostics.warning({std::string{path}},
                            concat("HaxeFlixel and Starling select frames by prefix, so ", quote(clip.name),
                                   " also takes those of ", quote(other->second->name)));
    }
}

constexpr Capabilities sparrow_capabilities = [] {
    using enum AssetFeature;
    return Capabilities{{missing_sheets, split_texels, unused_sprites, blank_frames, fractional_shapes},
                        Space::corner,
                        default_frame_time};
}();

Result<std::string> write_sparrow(const Flipbook& flipbook, std::string_view path) {
    Diagnostics diagnostics;
    const auto add_error = [&](std::string_view subject, std::string_view why) {
        diagnostics.error({std::string{path}}, concat(subject, ": ", why));
    };
    const std::string& image = flipbook.sheets.front().path;
    if (!fits_xml(image)) add_error(quote(image), "this path has a character that XML cannot hold");

    pugi::xml_document document;
    pugi::xml_node atlas = document.append_child("TextureAtlas");
    atlas.append_attribute("imagePath") = image.c_str();
    for (const Flipbook::Clip& clip : flipbook.clips) {
        const std::string subject = clip_label(clip.name);
        if (!std::ranges::all_of(clip.frames, fits_xml, &Flipbook::Frame::name))
            add_error(subject, "its name has a character that XML cannot hold");
        if (clip.frames.size() > sparrow_max_frames) {
            add_error(subject, concat("Sparrow can number ", sparrow_max_frames, " frames, not ", clip.frames.size()));
            continue;
        }
        const bool has_pivots = std::ranges::any_of(
            clip.frames, [&](const Flipbook::Frame& frame) { return pivot_of(frame, flipbook) != Vec2{}; });
        Vec2 pivot;  // A pivot applies until the next, and the first applies from the start.
        for (std::size_t i = 0; i < clip.frames.size(); ++i) {
            const Vec2 earlier = std::exchange(pivot, pivot_of(clip.frames[i], flipbook));
            const bool is_new = i == 0 ? has_pivots : pivot != earlier;
            describe(atlas.append_child("SubTexture"), clip.frames[i], clip.cell,
                     is_new ? std::optional{pivot} : std::nullopt);
        }
    }
    warn_of_prefixes(flipbook, path, diagnostics);

    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n" << xml_mark() << '\n';
    document.save(text, "\t", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return {text.str(), std::move(diagnostics)};
}

}  // namespace

constinit const std::array<Writer, 1> sparrow_writers{{{
    .id = OutputFormat::sparrow,
    .name = "sparrow",
    .title = "Sparrow XML",
    .extension = ".xml",
    .write = write_sparrow,
    .capabilities = sparrow_capabilities,
    .needs_content = true,
    .engines_ignoring_trim = "Phaser",
    .native_source_prefix = "Sparrow sheet",
}}};

}  // namespace kineo::detail::sheets

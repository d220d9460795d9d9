#include "formats/cocos/cocos.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "formats/cocos/dictionary.hpp"
#include "formats/common/frame_names.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::cocos {
namespace {

using Need = Dictionary::Need;

/// What the four formats say of a frame, each with its own keys.
struct FrameLayout {
    Rect rect{};  ///< Its size is upright.
    bool rotated = false;
    Vec2 offset{};  ///< From the middle of the untrimmed frame to that of the trimmed one, with Y up.
    Vec2 untrimmed_size{};
};

FrameLayout layout_in_format_0(const Dictionary& frame) {
    const auto needed = [&](std::string_view key) { return frame.number(key, Need::required).value_or(0); };
    const auto given = [&](std::string_view key) { return frame.number(key).value_or(0); };
    // Zwoptex writes some original sizes as negative.
    return {.rect = {needed("x"), needed("y"), needed("width"), needed("height")},
            .offset = {given("offsetX"), given("offsetY")},
            .untrimmed_size = {std::abs(given("originalWidth")), std::abs(given("originalHeight"))}};
}

FrameLayout layout_in_format_1_or_2(const Dictionary& frame) {
    return {frame.rect("frame").value_or(Rect{}), frame.flag("rotated"), frame.pair("offset").value_or(Vec2{}),
            frame.pair("sourceSize").value_or(Vec2{})};
}

FrameLayout layout_in_format_3(const Dictionary& frame) {
    const Rect rect = frame.rect("textureRect").value_or(Rect{});
    const Vec2 size = frame.pair("spriteSize").value_or(Vec2{rect.width, rect.height});
    return {{rect.x, rect.y, size.x, size.y},
            frame.flag("textureRotated"),
            frame.pair("spriteOffset").value_or(Vec2{}),
            frame.pair("spriteSourceSize").value_or(Vec2{})};
}

/// The keys show the format even where the metadata is missing.
FrameLayout layout_of(const Dictionary& frame, float format_number) {
    if (frame.has("textureRect")) return layout_in_format_3(frame);
    if (frame.has("frame")) return layout_in_format_1_or_2(frame);
    if (frame.has("x") || format_number == 0) return layout_in_format_0(frame);
    return format_number == 3 ? layout_in_format_3(frame) : layout_in_format_1_or_2(frame);
}

sheets::Sprite sprite_of(const Dictionary& frame, float format_number) {
    static constexpr auto known = std::to_array<std::string_view>({"x",
                                                                   "y",
                                                                   "width",
                                                                   "height",
                                                                   "offsetX",
                                                                   "offsetY",
                                                                   "originalWidth",
                                                                   "originalHeight",
                                                                   "frame",
                                                                   "offset",
                                                                   "rotated",
                                                                   "sourceSize",
                                                                   "sourceColorRect",
                                                                   "textureRect",
                                                                   "textureRotated",
                                                                   "spriteSize",
                                                                   "spriteOffset",
                                                                   "spriteSourceSize",
                                                                   "aliases",
                                                                   "anchor"});
    frame.report_misspelt_keys(known);
    const FrameLayout layout = layout_of(frame, format_number);
    const Rect& rect = layout.rect;
    if (rect.width < 0 || rect.height < 0) frame.report(Severity::error, "it has a negative size");

    const Vec2 kept{std::max(rect.width, 0.F), std::max(rect.height, 0.F)};
    const bool has_size = layout.untrimmed_size.x > 0 && layout.untrimmed_size.y > 0;
    const Vec2 whole = has_size ? layout.untrimmed_size : kept;
    return {.stored = layout.rotated ? Rect{rect.x, rect.y, kept.y, kept.x} : Rect{rect.x, rect.y, kept.x, kept.y},
            .rotated = layout.rotated,
            .offset = {(whole.x - kept.x) / 2 + layout.offset.x, (whole.y - kept.y) / 2 - layout.offset.y},
            .untrimmed_size = whole};
}

/// Whether any two that differ overlap.
bool any_overlap(std::span<const Region> regions) {
    // A sweep from left to right, in which a rectangle leaves before another enters at the same place.
    std::set<std::tuple<float, bool, float, float, float>> edges;
    for (const auto& [texture, rect] : regions) {
        const bool has_area = rect.x < rect.right() && rect.y < rect.bottom();
        if (!has_area) continue;
        edges.emplace(rect.x, true, rect.y, rect.bottom(), rect.right());
        edges.emplace(rect.right(), false, rect.y, rect.bottom(), rect.x);
    }
    std::map<float, float> bottoms_by_top;
    for (const auto& [x, enters, top, bottom, other_x] : edges) {
        if (!enters) {
            bottoms_by_top.erase(top);
            continue;
        }
        const auto below = bottoms_by_top.lower_bound(bottom);
        if (below != bottoms_by_top.begin() && std::prev(below)->second > top) return true;
        bottoms_by_top.emplace(top, bottom);
    }
    return false;
}

class Reader {
public:
    Reader(const Dictionary& file, ReadContext& context) : file_{file}, context_{context}, sheet_{context} {}

    void read() {
        const Dictionary metadata{file_["metadata"], "metadata", context_};
        format_number_ = metadata.number("format").value_or(0);
        if (format_number_ < 0 || format_number_ > 3)
            return metadata.report(Severity::error, concat("format ", format_number_, " is not one of 0 to 3"));
        add_texture(metadata);

        for (const auto& [key, value] : Dictionary::members_of(file_["frames"])) {
            const std::string name = repair_utf8(key);
            const Dictionary frame{value, concat("frame ", quote(name)), context_};
            if (name != key) frame.report(Severity::warning, invalid_utf8_message);
            if (!add_frames(name, frame)) return;
        }
        if (has_polygons_ && any_overlap(context_.builder.regions)) {
            return file_.report(Severity::error,
                                "its sprites are packed as polygons whose rectangles overlap, so each would show parts "
                                "of others; export it again with rectangles (the algorithm MaxRects)");
        }
        if (sheet_frames_.empty()) file_.report(Severity::warning, "there is no frame, and so no clip");
        for (const sheets::Sequence& sequence : sheets::sequences_by_name(sheet_frames_))
            sheet_.add_clip(sequence, sheet_frames_);
    }

private:
    void add_texture(const Dictionary& metadata) {
        std::string written = metadata.text("textureFileName");
        if (written.empty()) written = metadata.text("realTextureFileName");
        texture_ = sheet_.find_picture(context_.input.path(), written, context_.builder.place);
        if (metadata.flag("premultiplyAlpha")) context_.builder.textures.back().premultiplied = Premultiplied::yes;
    }

    /// Adds the frame under its name and its aliases. False once a limit is exceeded.
    bool add_frames(const std::string& name, const Dictionary& frame) {
        sheets::Sprite sprite = sprite_of(frame, format_number_);
        sprite.texture = texture_;
        const std::optional<Vec2> anchor = frame.pair("anchor");
        has_polygons_ = has_polygons_ || frame.has("triangles");

        const auto add_as = [&](std::string one_name) {
            if (!sheet_.count_frames(1, {})) return false;
            sprite.name = std::move(one_name);
            sheets::SheetFrame& added = sheet_frames_.emplace_back(sheet_.add_sprite(sprite));
            if (!anchor) return true;
            const Vec2 pivot{anchor->x * added.box.width, (1 - anchor->y) * added.box.height};
            added.frame.points.push_back({std::string{sheets::pivot_name}, Affine::translation(pivot)});
            sheet_.move_origin(added, pivot);
            return true;
        };
        bool is_within_limits = add_as(name);
        for (const pugi::xml_node alias : frame["aliases"].children("string"))
            is_within_limits = is_within_limits && add_as(repair_utf8(alias.text().get()));
        return is_within_limits;
    }

    const Dictionary& file_;
    ReadContext& context_;
    sheets::SheetBuilder sheet_;
    std::vector<sheets::SheetFrame> sheet_frames_;
    TextureId texture_{};
    float format_number_ = 0;
    bool has_polygons_ = false;
};

bool is_binary(const Input& input) { return input.bytes().starts_with("bplist0"); }

bool is_xml_list(Input& input) {
    return input.opens_with('<') && std::string_view{input.xml().root().name()} == "plist";
}

bool detect(Input& input) {
    if (is_binary(input)) {
        // Short keys are stored as they are, after a byte for their type and length.
        return input.mentions("Vframes") && (input.mentions("Xmetadata") || input.mentions("Wtexture"));
    }
    return is_xml_list(input) &&
           std::ranges::any_of(Dictionary::members_of(input.xml().root().child("dict")), [](const auto& member) {
               return member.key == "frames" && std::string_view{member.value.name()} == "dict";
           });
}

void read(ReadContext& context) {
    context.builder.format = "Cocos sheet (plist)";
    if (is_binary(context.input)) {
        return context.diagnostics.error(context.builder.place,
                                         "this is a binary property list; save it as XML (plutil -convert xml1 FILE)");
    }
    const XmlDocument& document = context.input.xml();
    if (const std::optional<Diagnostic>& error = document.error()) return context.diagnostics.add(*error);
    const Dictionary file{document.root().child("dict"), "", context};
    Reader{file, context}.read();
}

std::string_view explain_rejection(Input& input) {
    return is_binary(input) || is_xml_list(input) ? "this property list is not a sprite sheet: it has no frames" : "";
}

}  // namespace

constinit const Format format{
    .standing = Standing::packed, .detect = detect, .read_asset = read, .explain_rejection = explain_rejection};

}  // namespace kineo::detail::cocos

// Sparrow's and Starling's XML, which Adobe Animate's sprite sheets use too; and TexturePacker's generic XML.
#include <algorithm>
#include <array>

#include "formats/common/frame_names.hpp"
#include "formats/sheets/sheets.hpp"
#include "io/marks.hpp"
#include "kineo/image/image_file.hpp"
#include "parse/strings.hpp"
#include "parse/xml.hpp"

namespace kineo::detail::sheets {
namespace {

/// One entry of the atlas. Each getter reports an invalid value, and then returns the default.
class SubTexture {
public:
    SubTexture(pugi::xml_node element, ReadContext& context) : element_{element}, context_{context} {}

    [[nodiscard]] Sprite sprite() const {
        const char* name_key = is_generic() ? "n" : "name";
        if (!has(name_key)) report(Severity::error, "it has no name");
        if (!is_utf8(text(name_key))) report(Severity::warning, invalid_utf8_message);
        report_misspelt_attributes();

        // Sparrow's first version has the short names too.
        const Rect stored{required("x"), required("y"), length(has("width") ? "width" : "w"),
                          length(has("height") ? "height" : "h")};
        Sprite sprite{.name = name(),
                      .stored = stored,
                      .rotated = is_generic() ? text("r") == "y" : flag("rotated"),
                      .flip_x = flag("flipX"),
                      .flip_y = flag("flipY")};
        const Vec2 offset = is_generic() ? point("oX", "oY") : Vec2{} - point("frameX", "frameY");
        const Vec2 size = is_generic() ? point("oW", "oH") : point("frameWidth", "frameHeight");
        if (size.x > 0 && size.y > 0) {
            sprite.offset = offset;
            sprite.untrimmed_size = size;
        }
        return sprite;
    }

    /// `box` is the untrimmed frame.
    [[nodiscard]] std::optional<Vec2> pivot(const Rect& box) const {
        if (has("pivotX") || has("pivotY")) return point("pivotX", "pivotY");
        if (!has("pX") && !has("pY")) return std::nullopt;
        const Vec2 fractions = point("pX", "pY");
        return Vec2{fractions.x * box.width, fractions.y * box.height};
    }

private:
    [[nodiscard]] bool is_generic() const { return std::string_view{element_.name()} == "sprite"; }
    [[nodiscard]] bool has(const char* key) const { return !element_.attribute(key).empty(); }
    [[nodiscard]] std::string_view text(const char* key) const { return trim(element_.attribute(key).value()); }
    [[nodiscard]] std::string name() const {
        return repair_utf8(element_.attribute(is_generic() ? "n" : "name").value());
    }

    [[nodiscard]] float number(const char* key, Severity if_bad) const {
        const std::optional<float> value = parse_float(text(key));
        if (!value && has(key)) reject(if_bad, key, "a number");
        return value.value_or(0);
    }
    [[nodiscard]] float required(const char* key) const { return number(key, Severity::error); }
    [[nodiscard]] Vec2 point(const char* x, const char* y) const {
        return {number(x, Severity::warning), number(y, Severity::warning)};
    }

    [[nodiscard]] float length(const char* key) const {
        const float value = required(key);
        if (value < 0) reject(Severity::error, key, "0 or more");
        return std::max(value, 0.F);
    }

    [[nodiscard]] bool flag(const char* key) const {
        const std::optional<bool> value = parse_bool(text(key));
        if (!value && !text(key).empty()) reject(Severity::warning, key, "true or false");
        return value.value_or(false);
    }

    void report_misspelt_attributes() const {
        static constexpr auto known =
            std::to_array<std::string_view>({"name", "x", "y", "width", "height", "frameX", "frameY", "frameWidth",
                                             "frameHeight", "rotated", "pivotX", "pivotY", "flipX", "flipY"});
        for (const pugi::xml_attribute attribute : element_.attributes()) {
            const auto message = unknown_name("attribute", attribute.name(), known, UnknownNames::misspelt);
            if (message) report(Severity::warning, *message);
        }
    }

    void reject(Severity severity, const char* key, std::string_view wanted) const {
        report(severity, concat(key, " ", quote(repair_utf8(text(key))), " is not ", wanted,
                                severity == Severity::warning ? ", and is ignored" : ""));
    }

    void report(Severity severity, std::string_view message) const {
        context_.diagnostics.add({severity, context_.input.xml().place(element_.offset_debug()),
                                  concat(element_.name(), " ", quote(name()), ": ", message)});
    }

    pugi::xml_node element_;
    ReadContext& context_;
};

/// People copy a picture and its XML under a new name without updating `imagePath`, which most engines ignore. Returns
/// the picture named like the XML if `written` belongs to another XML, or is smaller than `needed`.
std::optional<std::string> renamed_picture(std::string_view written, Vec2 needed, SheetBuilder& sheet) {
    const Input& input = sheet.context().input;
    const LoadOptions& options = sheet.context().options;
    std::string same_name = concat(stem_of(input.path()), ".png");
    if (written.empty() || equals_ignore_case(written, same_name)) return std::nullopt;

    PathResolver& paths = sheet.textures().paths();
    const ResolvedPath own = paths.texture(same_name, {paths.own_folder()});
    if (!own.exists) return std::nullopt;
    ResolvedPath named = paths.texture(written, paths.search_folders(/*root_first=*/false));
    if (!named.exists) named = paths.texture(name_of(written), paths.search_folders(/*root_first=*/false));
    if (!named.exists || named.path == own.path) return std::nullopt;

    // Trust kineo's own output, unless it names another output's sheet and so is a copy. Never use a picture that kineo
    // wrote for a third file.
    const std::string own_comment = owner_comment_for(name_of(input.path()));
    const std::string on_named = named.size ? "" : read_owner_comment(named.path, *options.files);
    if (has_mark(input.bytes()) && (on_named.empty() || on_named == own_comment)) return std::nullopt;
    const std::string on_same_name = own.size ? "" : read_owner_comment(own.path, *options.files);
    if (!on_same_name.empty() && on_same_name != on_named && on_same_name != own_comment) return std::nullopt;

    const std::optional<std::string> its_xml =
        paths.finder().find(parent_of(named.path), concat(stem_of(named.path), ".xml"));
    if (its_xml && *its_xml != normal_path(input.path())) return same_name;
    const Result<Size> size = named.size ? *named.size : load_image_size(named.path, *options.files, options.limits);
    const bool is_too_small =
        size && (static_cast<float>(size->width) < needed.x || static_cast<float>(size->height) < needed.y);
    return is_too_small ? std::optional{same_name} : std::nullopt;
}

/// Animate writes a pivot on a symbol's first frame only.
void carry_pivots_forward(const Sequence& sequence, std::span<SheetFrame> sheet_frames) {
    const auto first = std::ranges::find_if(sequence.sheet_frames,
                                            [&](std::size_t i) { return !sheet_frames[i].frame.points.empty(); });
    if (first == sequence.sheet_frames.end()) return;
    std::size_t holder = *first;
    for (const std::size_t i : sequence.sheet_frames) {
        if (sheet_frames[i].frame.points.empty()) sheet_frames[i].frame.points = sheet_frames[holder].frame.points;
        holder = i;
    }
}

bool detect_sparrow(Input& input) {
    return input.opens_with('<') && std::string_view{input.xml().root().name()} == "TextureAtlas";
}

void read_sparrow(ReadContext& context) {
    context.builder.format = "Sparrow sheet (XML)";
    XmlDocument& document = context.input.xml();
    if (const std::optional<Diagnostic>& error = document.error()) return context.diagnostics.add(*error);

    const pugi::xml_node root = document.root();
    const Place place = document.place(root.offset_debug());
    SheetBuilder sheet{context};
    std::vector<std::pair<SubTexture, Sprite>> sprites;
    Vec2 needed;
    for (const pugi::xml_node element : root.children()) {
        static constexpr std::array<std::string_view, 2> kinds{"SubTexture", "sprite"};
        if (std::ranges::count(kinds, element.name()) == 0) {
            const auto message = unknown_name("element", element.name(), kinds, UnknownNames::misspelt);
            if (message) context.diagnostics.warning(document.place(element.offset_debug()), *message, Cause::left_out);
            continue;
        }
        if (!sheet.count_frames(1, place)) return;
        const SubTexture entry{element, context};
        const Rect& stored = sprites.emplace_back(entry, entry.sprite()).second.stored;
        needed = {std::max(needed.x, stored.right()), std::max(needed.y, stored.bottom())};
    }

    const std::string written = repair_utf8(root.attribute("imagePath").value());
    const std::optional<std::string> renamed = renamed_picture(written, needed, sheet);
    if (renamed)
        context.diagnostics.warning(
            place, concat("image ", quote(written), " belongs to another sheet; using ", quote(*renamed)));
    const TextureId texture = sheet.find_picture(context.input.path(), renamed.value_or(written), place);

    std::vector<SheetFrame> sheet_frames;
    for (auto& [entry, sprite] : sprites) {
        sprite.texture = texture;
        SheetFrame& sheet_frame = sheet_frames.emplace_back(sheet.add_sprite(std::move(sprite)));
        if (const std::optional<Vec2> pivot = entry.pivot(sheet_frame.box)) {
            sheet_frame.frame.points.push_back({std::string{pivot_name}, Affine::translation(*pivot)});
        }
    }
    if (sheet_frames.empty()) context.diagnostics.warning(place, "there is no SubTexture, and so no clip");
    for (const Sequence& sequence : sequences_by_name(sheet_frames, sparrow_digits)) {
        carry_pivots_forward(sequence, sheet_frames);
        sheet.add_clip(sequence, sheet_frames);
    }
}

}  // namespace

constinit const Format sparrow_format{.detect = detect_sparrow, .read_asset = read_sparrow, .writers = sparrow_writers};

}  // namespace kineo::detail::sheets

// Sparrow's and Starling's XML, which Adobe Animate's sprite sheets use too.
#include <algorithm>

#include "formats/sheets/sheet.hpp"
#include "formats/sheets/sheets.hpp"
#include "formats/strings.hpp"
#include "formats/xml.hpp"

namespace kineo::sheets {
namespace {

using detail::concat;
using detail::quote;

/// A getter reports a bad value, and gives what an absent one means.
class SubTexture {
public:
    SubTexture(pugi::xml_node element, detail::Reading& reading) : element_{element}, reading_{reading} {}

    [[nodiscard]] Still add_to(Sheet& sheet, TextureId texture) const {
        if (!has("name")) report(Severity::error, "it has no name");
        if (!detail::is_utf8(text("name"))) report(Severity::warning, detail::letters_lost);
        Sprite sprite{name(), texture, {number("x"), number("y"), length("width"), length("height")}, flag("rotated")};
        const Vec2 frame_corner{number("frameX"), number("frameY")};
        const Vec2 frame_size{number("frameWidth"), number("frameHeight")};
        if (frame_size.x > 0 && frame_size.y > 0) {
            sprite.offset = Vec2{} - frame_corner;
            sprite.untrimmed_size = frame_size;
        }
        Still still = sheet.add_sprite(std::move(sprite));
        if (has("pivotX") || has("pivotY")) {
            still.frame.points.push_back({"pivot", Affine::translation({number("pivotX"), number("pivotY")})});
        }
        return still;
    }

private:
    [[nodiscard]] bool has(const char* key) const { return !element_.attribute(key).empty(); }
    [[nodiscard]] std::string_view text(const char* key) const { return detail::trim(element_.attribute(key).value()); }
    [[nodiscard]] std::string name() const { return detail::repair_utf8(element_.attribute("name").value()); }

    [[nodiscard]] float number(const char* key) const {
        const std::optional<float> value = detail::parse_float(text(key));
        if (!value && has(key)) reject(key, "a number");
        return value.value_or(0);
    }

    [[nodiscard]] float length(const char* key) const {
        const float value = number(key);
        if (value < 0) reject(key, "0 or more");
        return std::max(value, 0.F);
    }

    [[nodiscard]] bool flag(const char* key) const {
        const std::string_view value = text(key);
        if (value == "1" || detail::equal_but_for_case(value, "true")) return true;
        if (!value.empty() && value != "0" && !detail::equal_but_for_case(value, "false")) reject(key, "true or false");
        return false;
    }

    void reject(const char* key, std::string_view wanted) const {
        report(Severity::error, concat(key, " ", quote(detail::repair_utf8(text(key))), " is not ", wanted));
    }

    void report(Severity severity, std::string_view message) const {
        reading_.diagnostics.add({severity, reading_.input.xml().place(element_.offset_debug()),
                                  concat("SubTexture ", quote(name()), ": ", message)});
    }

    pugi::xml_node element_;
    detail::Reading& reading_;
};

/// Animate writes a pivot on a symbol's first frame only.
void hold_pivots(const Sequence& sequence, std::span<Still> stills) {
    const auto first =
        std::ranges::find_if(sequence.stills, [&](std::size_t i) { return !stills[i].frame.points.empty(); });
    if (first == sequence.stills.end()) return;
    std::size_t holder = *first;
    for (const std::size_t i : sequence.stills) {
        if (stills[i].frame.points.empty()) stills[i].frame.points = stills[holder].frame.points;
        holder = i;
    }
}

}  // namespace

bool claims_sparrow(detail::Input& input) {
    return input.opens_with('<') && std::string_view{input.xml().root().name()} == "TextureAtlas";
}

void read_sparrow(detail::Reading& reading) {
    reading.builder.format = "Sparrow sheet (XML)";
    detail::XmlDocument& document = reading.input.xml();
    if (const std::optional<Diagnostic>& error = document.error()) return reading.diagnostics.add(*error);

    const pugi::xml_node root = document.root();
    const Place place = document.place(root.offset_debug());
    Sheet sheet{reading};
    const TextureId texture =
        sheet.find_picture(reading.input.path(), detail::repair_utf8(root.attribute("imagePath").value()), place);
    std::vector<Still> stills;
    for (const pugi::xml_node element : root.children("SubTexture")) {
        if (!sheet.take_frames(1, place)) return;
        stills.push_back(SubTexture{element, reading}.add_to(sheet, texture));
    }
    if (stills.empty()) reading.diagnostics.warning(place, "there is no SubTexture, and so no clip");
    for (const Sequence& sequence : sequences_by_name(stills)) {
        hold_pivots(sequence, stills);
        sheet.add_clip(sequence, stills);
    }
}

}  // namespace kineo::sheets

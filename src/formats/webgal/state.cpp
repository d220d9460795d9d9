#include "formats/webgal/state.hpp"

#include <algorithm>
#include <cassert>

#include "kineo/formats/tweens.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::webgal {
namespace {

using enum Property;

constexpr auto all_fields = std::to_array<Field>({
    {.key = "position", .property = x, .has_axes = true},
    {.key = "scale", .property = scale_x, .has_axes = true},
    {"rotation", rotation},
    {"alpha", alpha},
    {"gamma", gamma},
    {"saturation", saturation},
    {"contrast", contrast},
    {"brightness", brightness},
    {"colorRed", color_red},
    {"colorGreen", color_green},
    {"colorBlue", color_blue},
    {"bevel", bevel},
    {"bevelThickness", bevel_thickness},
    {"bevelRotation", bevel_rotation},
    {"bevelSoftness", bevel_softness},
    {"bevelRed", bevel_red},
    {"bevelGreen", bevel_green},
    {"bevelBlue", bevel_blue},
    {"godrayFilm", godray_film},
    {"bloom", bloom},
    {"bloomBrightness", bloom_brightness},
    {"bloomBlur", bloom_blur},
    {"bloomThreshold", bloom_threshold},
    {"oldFilm", old_film},
    {"glitchFilm", glitch_film},
    {"dotFilm", dot_film},
    {"rgbFilm", rgb_film},
    {"blur", blur},
    {.key = "shockwaveFilter", .property = shockwave, .alias = "shockwave"},
    {.key = "radiusAlphaFilter", .property = radius_alpha, .alias = "radiusAlpha"},
    {"reflectionFilm", reflection_film},
});
static_assert(all_fields.size() + 2 == property_count);

void read_number(JsonValue value, Property property, Values& values) {
    if (!value) return;
    // Kept as a double, once it is known to fit a float.
    const bool is_zero = value.real(0) == 0;
    values.push_back({property, is_zero ? 0 : value.number(0)});
}

}  // namespace

JsonValue Field::in(JsonValue object) const {
    const JsonValue value = object[key];
    const JsonValue aliased = alias.empty() ? JsonValue{} : object[alias];
    if (value) aliased.warning(concat(alias, " is ignored, since ", key, " is given too"));
    return value ? value : aliased;
}

std::span<const Field> fields() { return all_fields; }

std::vector<std::string_view> state_keys(std::initializer_list<std::string_view> others) {
    std::vector<std::string_view> keys;
    for (const Field& field : all_fields) {
        keys.push_back(field.key);
        if (!field.alias.empty()) keys.push_back(field.alias);
    }
    keys.insert(keys.end(), others);
    return keys;
}

Values read_values(JsonValue object) {
    Values values;
    for (const Field& field : all_fields) {
        const JsonValue value = field.in(object);
        if (!field.has_axes) {
            read_number(value, field.property, values);
        } else if (const JsonValue axes = value.object()) {
            read_number(axes["x"], field.property, values);
            read_number(axes["y"], field.y(), values);
            axes.report_unknown_keys({"x", "y"});
        }
    }
    return values;
}

Result<Values> read_state(const JsonDocument& document) {
    if (document.error) return *document.error;
    Diagnostics diagnostics;
    const JsonValue object = JsonValue{document, &diagnostics}.object();
    Values values = read_values(object);
    object.report_unknown_keys(state_keys());
    return {std::move(values), std::move(diagnostics)};
}

Properties to_properties(const Values& values) {
    Properties properties;
    for (const auto [property, value] : values) properties[property] = static_cast<float>(value);
    return properties;
}

}  // namespace kineo::detail::webgal

std::string_view kineo::webgal_name(Property property) {
    switch (property) {
        case Property::x: return "position.x";
        case Property::y: return "position.y";
        case Property::scale_x: return "scale.x";
        case Property::scale_y: return "scale.y";
        default:
            assert(static_cast<std::size_t>(property) < property_count);
            return std::ranges::find(detail::webgal::all_fields, property, &detail::webgal::Field::property)->key;
    }
}

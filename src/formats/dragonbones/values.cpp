#include "formats/dragonbones/values.hpp"

#include <algorithm>
#include <cmath>

#include "model/portable_math.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::dragonbones {

float narrow(double number) { return static_cast<float>(std::clamp(number, -1e30, 1e30)); }

double wrap_degrees(double degrees) { return degrees - 360 * std::ceil(degrees / 360 - 0.5); }

double number_of(JsonValue value, double fallback) {
    if (value.kind() == JsonKind::null) return fallback;
    if (value.kind() == JsonKind::string) {
        if (value.string() == "NaN") return fallback;
        if (const std::optional<double> number = parse_double(trim(value.string()))) return *number;
    }
    return value.number(fallback);
}

int whole_of(JsonValue value, int fallback) {
    return static_cast<int>(std::clamp(number_of(value, fallback), -1e9, 1e9));
}

double positive_of(JsonValue value, double fallback) {
    const double number = number_of(value);
    return number > 0 ? number : fallback;
}

bool flag_of(JsonValue value, bool fallback) {
    switch (value.kind()) {
        case JsonKind::absent: return fallback;
        case JsonKind::null: return false;
        case JsonKind::boolean: return value.boolean(fallback);
        case JsonKind::number: return value.number(1) != 0;
        case JsonKind::string: return !value.string().empty() && value.string() != "0" && value.string() != "false";
        default: return true;
    }
}

std::string name_in(JsonValue value, std::string_view fallback) {
    if (value.kind() == JsonKind::number) return value.compact();
    const std::string_view name = value.string();
    return std::string{name.empty() ? fallback : name};
}

int kind_in(JsonValue value, std::initializer_list<std::string_view> words, int fallback) {
    if (value.kind() != JsonKind::string) return whole_of(value, fallback);
    const auto* word =
        std::ranges::find_if(words, [&](std::string_view known) { return equals_ignore_case(known, value.string()); });
    return word == words.end() ? -1 : static_cast<int>(word - words.begin());
}

std::vector<JsonValue> objects_in(JsonValue list) {
    std::vector<JsonValue> items = list.items();
    std::erase_if(items, [](JsonValue item) { return !item.object(); });
    return items;
}

std::vector<double> numbers_in(JsonValue list) {
    std::vector<double> numbers;
    for (const JsonValue item : list.items()) numbers.push_back(number_of(item));
    return numbers;
}

std::vector<Vec2> pairs_of(const std::vector<double>& numbers) {
    std::vector<Vec2> pairs;
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
        pairs.push_back({narrow(numbers[i]), narrow(numbers[i + 1])});
    }
    return pairs;
}

std::vector<double> transform_values(JsonValue transform) {
    const JsonValue t = transform.object();
    const bool has_rotate = t.has_any({"rotate", "skew"});
    const double rotation = wrap_degrees(number_of(t[has_rotate ? "rotate" : "skY"]));
    const double skew = wrap_degrees(number_of(t[has_rotate ? "skew" : "skX"])) - (has_rotate ? 0 : rotation);
    return {number_of(t["x"]), number_of(t["y"]), rotation, skew, number_of(t["scX"], 1), number_of(t["scY"], 1)};
}

BoneTransform transform_of(JsonValue transform) {
    const std::vector<double> values = transform_values(transform);
    return {.x = narrow(values[0]),
            .y = narrow(values[1]),
            .rotation = narrow(values[2] * radians_per_degree),
            .scale_x = narrow(values[4]),
            .scale_y = narrow(values[5]),
            .shear_y = narrow(values[3] * radians_per_degree)};
}

Affine matrix_of(JsonValue transform) {
    const BoneTransform t = transform_of(transform);
    const Vec2 x = portable::direction(t.rotation) * t.scale_x;
    const Vec2 y = portable::direction(t.rotation + t.shear_y) * t.scale_y;
    return {x.x, x.y, -y.y, y.x, t.x, t.y};
}

std::vector<double> color_values(JsonValue color) {
    const JsonValue members = color.object();
    std::vector<double> values;
    values.reserve(color_keys.size());
    for (const std::string_view key : color_keys) values.push_back(number_of(members[key], key[1] == 'M' ? 100 : 0));
    return values;
}

}  // namespace kineo::detail::dragonbones

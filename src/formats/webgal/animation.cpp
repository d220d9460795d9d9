#include "formats/webgal/animation.hpp"

#include <algorithm>
#include <cmath>

#include "formats/webgal/state.hpp"
#include "formats/webgal/webgal.hpp"
#include "model/text.hpp"
#include "parse/spelling.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::webgal {
namespace {

/// In the order of `Calc`.
constexpr std::array<std::string_view, 4> calc_names{"absolute", "add", "multiply", "multiplyWithZeroFallback"};

Ease read_ease(JsonValue ease) {
    if (!ease) return ease_in_out;
    const std::string_view name = ease.quiet().string();
    const std::optional<Ease> known = parse_ease(name);
    if (!known) ease.warning(unknown_ease(ease.kind() == JsonKind::string ? std::string{name} : ease.compact()));
    return known.value_or(ease_in_out);
}

double read_milliseconds(JsonValue value) {
    const double milliseconds = value.number(0);
    if (milliseconds < 0) value.reject("0 or more");
    return std::max(milliseconds, 0.0);
}

std::vector<Keyframe> read_keyframes(const std::vector<JsonValue>& items, Dialect dialect) {
    const std::vector<std::string_view> keys = keyframe_keys();
    std::vector<Keyframe> keyframes;
    double time = 0;
    for (const JsonValue item : items) {
        const JsonValue keyframe = item.object();
        if (dialect == Dialect::v2) {
            time = read_milliseconds(keyframe["time"]);
            keyframe["duration"].warning("duration is ignored, since this animation is timed by time");
        } else {
            time +=
                read_milliseconds(dialect == Dialect::legacy ? keyframe.required("duration") : keyframe["duration"]);
            keyframe["time"].warning("time is ignored, since this animation is timed by duration");
        }
        keyframes.push_back(
            {from_milliseconds(time), read_values(keyframe), read_ease(keyframe["ease"]), item.place()});
        keyframe.report_unknown_keys(keys);
    }
    return keyframes;
}

bool read_switch(JsonValue value) {
    if (value.kind() != JsonKind::boolean) value.warning(concat(value.key(), " is not true or false; using true"));
    return value.quiet().boolean(true);
}

Calcs read_calcs(JsonValue map) {
    Calcs calcs;
    if (map.kind() != JsonKind::object) {
        map.warning("relativeCalc is ignored: it is not an object");
        return calcs;
    }
    for (const Field& field : fields()) {
        const JsonValue value = field.in(map);
        if (!value) continue;
        const std::string_view name = value.quiet().string();
        const auto found = std::ranges::find(calc_names, name);
        if (found == calc_names.end()) {
            const std::string shown = value.kind() == JsonKind::string ? std::string{name} : value.compact();
            value.warning(
                concat("the unknown calculation ", quote(shown), " is ignored", did_you_mean(name, calc_names)));
            continue;
        }
        calcs[field.property] = static_cast<Calc>(found - calc_names.begin());
        if (field.has_axes) calcs[field.y()] = calcs[field.property];
    }
    map.report_unknown_keys(state_keys());
    return calcs;
}

bool is_version_1(JsonValue version) {
    const double number = version.quiet().number(0);
    if (number != 1 && number != 2) version.warning("version is neither the number 1 nor 2; using 2");
    return number == 1;
}

bool is_draft(const std::vector<JsonValue>& keyframes) {
    const auto any_has = [&](std::string_view key) {
        return std::ranges::any_of(keyframes, [&](JsonValue item) { return static_cast<bool>(item.quiet()[key]); });
    };
    return !any_has("time") && any_has("duration");
}

/// Sets every field of the builder except its keyframes.
Dialect read_rules(JsonValue root, const std::vector<JsonValue>& keyframes, const Overrides& overrides,
                   TweenBuilder& builder) {
    root.report_unknown_keys({"version", "keyframes", "relative", "inherit", "relativeCalc", "name"});
    const bool legacy = root.kind() == JsonKind::array || is_version_1(root["version"]);
    if (legacy && !overrides.relative && !overrides.inherit) {
        for (const std::string_view key : {"relative", "inherit", "relativeCalc"}) {
            root[key].warning(concat(key, " is ignored in version 1"));
        }
        builder.from_base = builder.inherit = builder.relative = false;
        return Dialect::legacy;
    }
    const JsonValue options = legacy ? JsonValue{} : root;
    builder.relative = overrides.relative.value_or(read_switch(options["relative"]));
    builder.inherit = overrides.inherit.value_or(read_switch(options["inherit"]));
    builder.calcs = read_calcs(options["relativeCalc"]);
    return legacy || is_draft(keyframes) ? Dialect::draft : Dialect::v2;
}

std::vector<JsonValue> keyframes_in(JsonValue root) {
    if (root.kind() == JsonKind::object) return root.required("keyframes").items();
    if (root.kind() != JsonKind::array) {
        root.reject("an array of segments or an object with keyframes");
        return {};
    }
    std::vector<JsonValue> items = root.items();
    const auto is_name = [](JsonValue item) { return item.kind() == JsonKind::string; };
    if (items.empty() || !std::ranges::all_of(items, is_name)) return items;
    root.error("this is a list of names, not an animation: each segment must be an object");
    return {};
}

}  // namespace

Result<Animation> animation_of(const JsonDocument& document, const Limits& limits, const Overrides& overrides) {
    if (document.error) return *document.error;
    Diagnostics diagnostics;
    const JsonValue root{document, &diagnostics};
    const std::vector<JsonValue> items = keyframes_in(root);
    if (items.size() > limits.frames) {
        root.error(concat("there are more keyframes than the limit frames=", limits.frames), Cause::over_limit);
        return diagnostics;
    }

    TweenBuilder builder{.place = root.place()};
    const Dialect dialect = read_rules(root, items, overrides, builder);
    builder.keyframes = read_keyframes(items, dialect);
    const Result<Tween> tween = builder.build(limits);
    diagnostics.add(tween.diagnostics());
    return {{tween ? *tween : Tween{}, dialect}, std::move(diagnostics)};
}

Result<Document> read_animation(const DocumentContext& context) {
    constexpr std::array<std::string_view, 3> dialects{"legacy", "v2 draft", "v2"};
    const Result<Animation> animation = animation_of(context.input.json(), context.options.limits);
    if (!animation) return animation.diagnostics();
    const std::string_view dialect = dialects[static_cast<std::size_t>(animation->dialect)];
    return {{concat("WebGAL animation (", dialect, ")"), animation->tween}, animation.diagnostics()};
}

Flicks from_milliseconds(double milliseconds) {
    constexpr double max_milliseconds = 1e12;
    constexpr Flicks one = std::chrono::milliseconds{1};
    return Flicks{std::llround(std::min(milliseconds, max_milliseconds) * static_cast<double>(one.count()))};
}

std::string unknown_ease(std::string_view name) {
    const std::vector<std::string> known = ease_names();
    return concat("there is no ease ", quote(name), ", so easeInOut is used",
                  did_you_mean(name, std::vector<std::string_view>{known.begin(), known.end()}));
}

}  // namespace kineo::detail::webgal

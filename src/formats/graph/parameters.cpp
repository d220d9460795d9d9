#include <algorithm>
#include <initializer_list>

#include "formats/graph/graph.hpp"
#include "model/text.hpp"

// The dialect whose transitions follow from parameters. docs/reference/graphs.md says which keys are kineo's own.
namespace kineo::detail::graph {
namespace {

/// The first of these keys whose text is not empty.
std::optional<std::string> first_text(JsonValue object, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (const std::string_view text = object[key].string(); !text.empty()) return std::string{text};
    }
    return std::nullopt;
}

std::string_view to_string(When when) {
    if (when == When::any_update) return "anyUpdate";
    return when == When::clip_ended ? "clipEnded" : "requested";
}

/// The enumerator, from the first up to `last`, that the value spells.
template <class Enum>
Enum read_keyword(JsonValue json, Enum fallback, Enum last) {
    const std::optional<std::string> text = text_of(json);
    if (!text) return fallback;
    std::string wanted;
    for (int i = 0; i <= static_cast<int>(last); ++i) {
        const auto candidate = static_cast<Enum>(i);
        if (to_string(candidate) == *text) return candidate;
        if (i > 0) wanted += candidate == last ? " or " : ", ";
        wanted += to_string(candidate);
    }
    json.reject(wanted);
    return fallback;
}

std::optional<ParameterValue> read_value(JsonValue json) {
    switch (json.kind()) {
        case JsonKind::boolean: return json.boolean(false);
        case JsonKind::number: return json.number(0);
        case JsonKind::string: return std::string{json.string()};
        default: json.reject("true, false, a number or a string"); return std::nullopt;
    }
}

void add_parameter(JsonValue json, GraphBuilder& builder) {
    json.report_unknown_keys({"name", "type", "defaultValue", "values", "mirror", "expires"});
    const std::optional<std::string> name = text_of(json.required("name"));
    const ParameterType type = read_keyword(json["type"], ParameterType::real, ParameterType::trigger);
    const JsonValue given = json["defaultValue"];
    std::optional<ParameterValue> initial = type == ParameterType::integer ? given.integer(0) : read_value(given);
    Parameter parameter{name.value_or(""), type, std::move(initial), json.place()};
    for (const JsonValue& value : json["values"].items()) parameter.values.emplace_back(value.string());
    for (const JsonValue& mirror : json["mirror"].members()) {
        parameter.mirrors.push_back({std::string{mirror.key()}, std::string{mirror.string()}});
    }
    if (const JsonValue expires = json["expires"]) parameter.expires = expires.number(0);
    if (name) builder.parameters.push_back(std::move(parameter));
}

/// A clip's name, or `{animation, mirror}`.
ClipVariant read_variant(std::string_view parameter, JsonValue json) {
    ClipVariant variant{std::string{parameter}, std::string{json.key()}};
    if (json.kind() != JsonKind::object) {
        variant.clip = json.string();
        return variant;
    }
    json.report_unknown_keys({"animation", "mirror"});
    variant.clip = json.required("animation").string();
    variant.mirrored = json["mirror"].boolean(false);
    return variant;
}

/// Olympe never uses the value, so a file with a bad one still loads.
Duration read_fade(JsonValue json) {
    const double seconds = json.quiet().number(-1);
    if (json && seconds < 0) json.warning("transitionTime is ignored: it must be a number of seconds, 0 or more");
    return std::max(seconds, 0.0);
}

void add_state(JsonValue json, GraphBuilder& builder) {
    json.report_unknown_keys(
        {"name", "animationName", "animation", "speed", "loop", "blendMode", "priority", "x", "y", "variants"});
    const std::optional<std::string> name = text_of(json.required("name"));
    GraphState state{.name = name.value_or(""),
                     .clip = first_text(json, {"animationName", "animation"}),
                     .speed = json["speed"].number(1),
                     .place = json.place()};
    if (const JsonValue loop = json["loop"]) state.loop = loop.boolean(true);
    for (const JsonValue& table : json["variants"].members()) {
        for (const JsonValue& entry : table.members()) state.variants.push_back(read_variant(table.key(), entry));
    }
    if (const JsonValue mode = json["blendMode"]; mode.string("override") != "override") {
        mode.warning(concat("blendMode ", quote(mode.string()), " is ignored: one clip plays at a time"));
    }
    if (name) builder.states.push_back(std::move(state));
}

void add_condition(JsonValue json, Transition& transition) {
    json.report_unknown_keys({"parameter", "operator", "value"});
    const std::optional<std::string> parameter = text_of(json.required("parameter"));
    const Comparison comparison = read_keyword(json["operator"], Comparison::equal, Comparison::greater_or_equal);
    ParameterValue value = read_value(json["value"]).value_or(true);
    if (parameter) transition.conditions.push_back({*parameter, comparison, std::move(value)});
}

void add_transition(JsonValue json, GraphBuilder& builder) {
    json.report_unknown_keys({"from", "to", "when", "priority", "conditions", "transitionTime", "keepPhase"});
    const std::optional<std::string> from = text_of(json.required("from"));
    const std::optional<std::string> to = text_of(json.required("to"));
    Transition transition{.from = from == "ANY" ? any_state : from,
                          .to = to.value_or(""),
                          .when = read_keyword(json["when"], When::any_update, When::requested),
                          .priority = json["priority"].integer(0),
                          .place = json.place(),
                          .keep_phase = json["keepPhase"].boolean(false),
                          .fade = read_fade(json["transitionTime"])};
    for (const JsonValue& item : json["conditions"].items()) add_condition(item.object(), transition);
    if (from && to) builder.transitions.push_back(std::move(transition));
}

}  // namespace

void read_with_parameters(JsonValue root, GraphBuilder& builder) {
    builder.format = "Olympe graph (parameters)";
    root.report_unknown_keys({"graphName", "name", "animationBankPath", "animationBankRef", "bankRef", "defaultState",
                              "parameters", "states", "transitions", "events", "schema_version", "settle"});
    builder.name = first_text(root, {"graphName", "name"}).value_or("");
    builder.asset_path = first_text(root, {"animationBankPath", "animationBankRef", "bankRef"}).value_or("");
    builder.default_state = root["defaultState"].string("Idle");
    builder.settle = root["settle"].boolean(false);
    for (const JsonValue& item : root["parameters"].items()) add_parameter(item.object(), builder);
    for (const JsonValue& item : root.required("states").items()) add_state(item.object(), builder);
    for (const JsonValue& item : root["transitions"].items()) add_transition(item.object(), builder);
    if (const JsonValue events = root["events"]; !events.items().empty()) {
        events.warning("the states' timed events are ignored; put events on the frames of the clips");
    }
}

}  // namespace kineo::detail::graph

#include "formats/graph/graph.hpp"

// The two dialects that only say which states the game may ask for.
namespace kineo::detail::graph {

void read_listed(JsonValue root, GraphBuilder& builder) {
    builder.format = "Olympe graph";
    root.report_unknown_keys({"id", "defaultState", "states"});
    builder.name = root.required("id").string();
    builder.default_state = text_of(root.required("defaultState"));
    for (const JsonValue& item : root.required("states").items()) {
        const JsonValue state = item.object();
        state.report_unknown_keys({"name", "animation", "transitions"});
        const std::optional<std::string> name = text_of(state.required("name"));
        const std::optional<std::string> clip = text_of(state.required("animation"));
        if (name) builder.states.push_back({.name = *name, .clip = clip, .place = state.place()});

        for (const JsonValue& entry : state.required("transitions").items()) {
            const JsonValue json = entry.object();
            json.report_unknown_keys({"to", "condition"});
            const std::optional<std::string> to = text_of(json.required("to"));
            const std::string note{json["condition"].string()};
            if (!name || !to) continue;
            builder.transitions.push_back(
                {.from = name, .to = *to, .when = When::requested, .note = note, .place = json.place()});
        }
    }
}

void read_keyed(JsonValue root, GraphBuilder& builder) {
    builder.format = "Olympe graph (keyed)";
    root.report_unknown_keys({"graphId", "defaultState", "states", "transitions"});
    builder.name = root["graphId"].string();
    builder.default_state = text_of(root.required("defaultState"));
    for (const JsonValue& item : root.required("states").items()) {
        if (const auto name = text_of(item)) builder.states.push_back({.name = *name, .place = item.place()});
    }
    for (const JsonValue& list : root.required("transitions").members()) {
        for (const JsonValue& item : list.items()) {
            const std::optional<std::string> to = text_of(item);
            if (!to) continue;
            builder.transitions.push_back(
                {.from = std::string{list.key()}, .to = *to, .when = When::requested, .place = item.place()});
        }
    }
}

}  // namespace kineo::detail::graph

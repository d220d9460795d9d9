#include <array>

#include "graph/graph_data.hpp"
#include "model/text.hpp"

// Graphs in words, and for Graphviz.
namespace kineo {
namespace {

using detail::concat;

std::string describe(const Condition& condition) {
    if (const bool* value = std::get_if<bool>(&condition.value)) {
        return concat(*value == (condition.comparison == Comparison::equal) ? "" : "not ", condition.parameter);
    }
    return concat(condition.parameter, " ", to_string(condition.comparison), " ", to_string(condition.value));
}

/// Graphviz gives a meaning to backslashes and to HTML's entities, even between quotes.
std::string dot_string(std::string_view text) {
    std::string out{'"'};
    for (const char c : text) {
        switch (c) {
            case '"': out += "\\\""; break;
            case '\\': out += "\\\\"; break;
            case '&': out += "&amp;"; break;
            case '\n': out += "\\n"; break;
            default: out += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return out + '"';
}

}  // namespace

std::string_view to_string(ParameterType type) {
    static constexpr std::array<std::string_view, 5> names{"bool", "int", "float", "string", "trigger"};
    return names[static_cast<std::size_t>(type)];
}

std::string_view to_string(Comparison comparison) {
    static constexpr std::array<std::string_view, 6> signs{"==", "!=", "<", "<=", ">", ">="};
    return signs[static_cast<std::size_t>(comparison)];
}

std::string to_string(const ParameterValue& value) {
    if (const int* whole = std::get_if<int>(&value)) return concat(*whole);
    if (const double* real = std::get_if<double>(&value)) return concat(*real);
    if (const bool* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
    return detail::quote(std::get<std::string>(value));
}

std::string describe(const Transition& transition) {
    std::string text;
    if (transition.when == When::clip_ended) text = "clip ended";
    if (transition.when == When::requested) text = "requested";
    for (const Condition& condition : transition.conditions) {
        text += concat(text.empty() ? "" : " and ", describe(condition));
    }
    if (text.empty()) text = "always";
    if (transition.priority != 0) text += concat(", priority ", transition.priority);
    if (transition.keep_phase) text += ", keeps phase";
    if (const Flicks fade = transition.fade.flicks(); fade > Flicks{})
        text += concat(", fade ", to_seconds(fade), " s");
    return transition.note.empty() ? text : concat(text, " (", transition.note, ")");
}

std::string to_dot(const Graph& graph) {
    const auto& data = detail::GraphData::of(graph);
    const GraphBuilder& definition = data.definition;
    // Nodes are numbered, so that no two names can collide.
    const auto node = [&](std::string_view state) { return concat("s", data.states.find(state).value_or(0)); };

    std::string out = concat("digraph {\n  label=", dot_string(definition.name), ";\n  rankdir=LR;\n",
                             "  node [shape=box, style=rounded];\n");
    for (const GraphState& state : definition.states) {
        std::string label =
            state.clip_name() == state.name ? state.name : concat(state.name, "\n(", state.clip_name(), ")");
        for (const auto& [parameter, value, clip, mirrored] : state.variants) {
            label += concat("\n", parameter, " ", value, ": ", clip, mirrored ? ", mirrored" : "");
        }
        out += concat("  ", node(state.name), " [label=", dot_string(label),
                      state.name == graph.default_state() ? ", peripheries=2" : "", "];\n");
    }
    bool has_any = false;
    for (const Transition& transition : definition.transitions) {
        has_any = has_any || !transition.from;
        out += concat("  ", transition.from ? node(*transition.from) : "any", " -> ", node(transition.to),
                      " [label=", dot_string(describe(transition)),
                      transition.when == When::requested ? ", style=dashed" : "", "];\n");
    }
    if (has_any) out += "  any [label=\"any state\", shape=plaintext];\n";
    return out + "}\n";
}

}  // namespace kineo

#include <cmath>

#include "graph/graph_data.hpp"
#include "model/speed.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::Edge;
using detail::GraphData;
using detail::quote;

constexpr std::size_t most_values = 256;

bool is_listed(const Parameter& parameter, const ParameterValue& value) {
    const std::string* text = std::get_if<std::string>(&value);
    return text == nullptr || detail::allows(parameter, *text);
}

ParameterValue first_value(const Parameter& parameter) {
    switch (parameter.type) {
        case ParameterType::integer: return 0;
        case ParameterType::real: return 0.0;
        case ParameterType::text: return parameter.values.empty() ? std::string{} : parameter.values.front();
        default: return false;
    }
}

/// Looks up every name of a definition, and reports what is wrong with it.
class GraphCompiler {
public:
    explicit GraphCompiler(const GraphBuilder& definition) { graph_.definition = definition; }

    Result<Graph> run() && {
        index_parameters();
        index_states();
        if (!diagnostics_.has_errors()) detail::make_clip_tables(graph_, diagnostics_);
        graph_.edges_from.resize(definition().states.size());
        for (std::uint32_t i = 0; i < definition().transitions.size(); ++i) add_edge(i);
        // A misspelt name would make its state look unreachable as well.
        if (!diagnostics_.has_errors()) report_unreachable();
        return {GraphData::share(std::move(graph_)), std::move(diagnostics_)};
    }

private:
    GraphBuilder& definition() { return graph_.definition; }

    void index_parameters() {
        for (std::uint32_t i = 0; i < definition().parameters.size(); ++i) {
            Parameter& parameter = definition().parameters[i];
            if (!graph_.parameters.add(parameter.name, i)) {
                diagnostics_.error(parameter.place, concat("there are two parameters named ", quote(parameter.name)));
            }
            const ParameterValue given = parameter.initial.value_or(first_value(parameter));
            parameter.initial = detail::as_type(parameter.type, given);
            if (!parameter.initial || !is_listed(parameter, given)) {
                reject(parameter, concat("cannot start as ", to_string(given)));
            }
            check_values(parameter);
            if (!parameter.expires) continue;
            const Flicks lifetime = parameter.expires->flicks();
            if (parameter.type != ParameterType::trigger) reject(parameter, "cannot expire: only a trigger can");
            if (lifetime < Flicks{}) reject(parameter, "cannot expire after a negative time");
            graph_.expiring_triggers.push_back({i, lifetime});
        }
    }

    void check_values(const Parameter& parameter) {
        if (parameter.values.size() > most_values) {
            return reject(parameter, concat("lists more than ", most_values, " values"));
        }
        if (!parameter.values.empty() && parameter.type != ParameterType::text) {
            reject(parameter, "cannot list values: only a string can");
        }
        for (std::size_t i = 0; i < parameter.values.size(); ++i) {
            const std::string& value = parameter.values[i];
            if (detail::position_of(parameter, value) < i) reject(parameter, concat("lists ", quote(value), " twice"));
        }
        for (const Mirror& mirror : parameter.mirrors) {
            for (const std::string* value : {&mirror.value, &mirror.of}) {
                if (detail::position_of(parameter, *value) < parameter.values.size()) continue;
                reject(parameter, concat("mirrors ", quote(*value), ", which is not among its values"));
            }
        }
    }

    void reject(const Parameter& parameter, std::string_view why) {
        diagnostics_.error(parameter.place,
                           concat("the ", to_string(parameter.type), " parameter ", quote(parameter.name), " ", why));
    }

    void index_states() {
        constexpr double fastest = detail::from_millionths(detail::fastest_speed);
        for (std::size_t i = 0; i < definition().states.size(); ++i) {
            const GraphState& state = definition().states[i];
            if (!graph_.states.add(state.name, i)) {
                diagnostics_.error(state.place, concat("there are two states named ", quote(state.name)));
            }
            if (std::isnan(state.speed) || state.speed < 0 || state.speed > fastest) {
                diagnostics_.error(state.place, concat("state ", quote(state.name), ": speed must be from 0 to ",
                                                       fastest, ", not ", state.speed));
            }
        }
        if (definition().states.empty()) {
            diagnostics_.error(definition().place, "the graph has no states");
        } else if (const std::optional<std::string>& name = definition().default_state) {
            graph_.default_state = find_state(*name, definition().place, "the default state").value_or(0);
        }
    }

    std::optional<std::uint32_t> find_state(std::string_view name, const Place& place, std::string_view subject) {
        const std::optional<std::uint32_t> state = graph_.states.find(name);
        if (!state) diagnostics_.error(place, concat(subject, ": there is no state ", quote(name)));
        return state;
    }

    void add_edge(std::uint32_t position) {
        const Transition& transition = definition().transitions[position];
        const std::string subject = concat("transition from ", transition.from ? quote(*transition.from) : "any state",
                                           " to ", quote(transition.to));
        std::vector<Edge>* list = &graph_.edges_from_any;
        if (transition.from) {
            const std::optional<std::uint32_t> from = find_state(*transition.from, transition.place, subject);
            list = from ? &graph_.edges_from[*from] : nullptr;
        }
        const std::optional<std::uint32_t> to = find_state(transition.to, transition.place, subject);
        if (transition.fade.flicks() < Flicks{}) {
            diagnostics_.error(transition.place, concat(subject, ": its fade cannot take a negative time"));
        }

        std::vector<std::uint32_t> parameters;
        for (const Condition& condition : transition.conditions) {
            if (const auto parameter = tested_by(condition, transition.place, subject))
                parameters.push_back(*parameter);
        }
        if (list != nullptr && to && parameters.size() == transition.conditions.size()) {
            list->push_back({position, *to, std::move(parameters)});
        }
    }

    /// Nothing if the condition can never hold.
    std::optional<std::uint32_t> tested_by(const Condition& condition, const Place& place, std::string_view subject) {
        const std::optional<std::uint32_t> position = graph_.parameters.find(condition.parameter);
        if (!position) {
            diagnostics_.warning(
                place, concat(subject, " is never taken: there is no parameter ", quote(condition.parameter)));
            return std::nullopt;
        }
        const ParameterType type = definition().parameters[*position].type;
        const std::string parameter = concat("the ", to_string(type), " parameter ", quote(condition.parameter));
        const bool is_number = type == ParameterType::integer || type == ParameterType::real;
        if (!is_number && condition.comparison != Comparison::equal && condition.comparison != Comparison::not_equal) {
            diagnostics_.error(
                place, concat(subject, ": ", parameter, " allows == and !=, not ", to_string(condition.comparison)));
        } else if (!detail::as_type(is_number ? ParameterType::real : type, condition.value)) {
            diagnostics_.warning(place, concat(subject, " is never taken: ", parameter, " cannot be compared with ",
                                               to_string(condition.value)));
        } else {
            if (!is_listed(definition().parameters[*position], condition.value)) {
                diagnostics_.warning(place, concat(subject, ": ", parameter, " is never ", to_string(condition.value)));
            }
            return position;
        }
        return std::nullopt;
    }

    void report_unreachable() {
        std::vector<bool> reached(definition().states.size());
        std::vector<std::uint32_t> to_visit{graph_.default_state};
        for (const Edge& edge : graph_.edges_from_any) to_visit.push_back(edge.to);
        while (!to_visit.empty()) {
            const std::uint32_t state = to_visit.back();
            to_visit.pop_back();
            if (reached[state]) continue;
            reached[state] = true;
            for (const Edge& edge : graph_.edges_from[state]) to_visit.push_back(edge.to);
        }
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const GraphState& state = definition().states[i];
            if (!reached[i]) diagnostics_.warning(state.place, concat("state ", quote(state.name), " is unreachable"));
        }
    }

    GraphData graph_;
    Diagnostics diagnostics_;
};

}  // namespace

Result<Graph> GraphBuilder::build() const { return GraphCompiler{*this}.run(); }

}  // namespace kineo

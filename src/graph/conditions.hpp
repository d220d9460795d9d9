#pragma once

#include <span>
#include <utility>

#include "graph/graph_data.hpp"

// Which transition a state takes, given the values of the parameters.
namespace kineo::detail {

[[nodiscard]] inline bool compare(double left, Comparison comparison, double right) {
    switch (comparison) {
        case Comparison::equal: return left == right;
        case Comparison::not_equal: return left != right;
        case Comparison::less: return left < right;
        case Comparison::less_or_equal: return left <= right;
        case Comparison::greater: return left > right;
        case Comparison::greater_or_equal: return left >= right;
    }
    return false;
}

[[nodiscard]] inline bool holds(const Condition& condition, const ParameterValue& value) {
    const std::optional<double> left = number_in(value);
    const std::optional<double> right = number_in(condition.value);
    if (!left || !right) return (value == condition.value) == (condition.comparison == Comparison::equal);
    if (std::holds_alternative<int>(value)) return compare(*left, condition.comparison, *right);
    return compare(static_cast<float>(*left), condition.comparison, static_cast<float>(*right));
}

/// The highest-ranked transition from `state` that is `wanted` and whose conditions hold, or null.
[[nodiscard]] const Edge* choose_edge(const GraphData& graph, std::uint32_t state,
                                      std::span<const ParameterValue> values, const auto& wanted) {
    const auto conditions_hold = [&](const Edge& edge) {
        const std::vector<Condition>& conditions = graph.transition(edge).conditions;
        for (std::size_t i = 0; i < conditions.size(); ++i) {
            if (!holds(conditions[i], values[edge.parameters[i]])) return false;
        }
        return true;
    };
    const auto rank = [&](const Edge& edge) { return std::pair{graph.transition(edge).priority, ~edge.transition}; };

    const Edge* best = nullptr;
    for (const std::vector<Edge>* edges : {&graph.edges_from[state], &graph.edges_from_any}) {
        for (const Edge& edge : *edges) {
            if ((best == nullptr || rank(edge) > rank(*best)) && conditions_hold(edge) && wanted(edge)) best = &edge;
        }
    }
    return best;
}

}  // namespace kineo::detail

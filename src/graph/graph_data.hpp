#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/graph/graph.hpp"

namespace kineo::detail {

/// Maps names to indices.
class NameIndex {
public:
    /// False if the name is taken.
    bool add(const std::string& name, std::size_t position) {
        return positions_.emplace(name, static_cast<std::uint32_t>(position)).second;
    }

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const {
        const auto found = positions_.find(name);
        return found == positions_.end() ? std::nullopt : std::optional{found->second};
    }

private:
    std::map<std::string, std::uint32_t, std::less<>> positions_;
};

/// A transition that can be taken, with its names looked up.
struct Edge {
    std::uint32_t transition = 0;
    std::uint32_t to = 0;
    std::vector<std::uint32_t> parameters{};  ///< One for each condition.
};

/// A graph's storage, which an `Animator` reads directly.
struct GraphData {
    GraphBuilder definition;
    NameIndex states;
    NameIndex parameters;
    std::uint32_t default_state = 0;
    std::vector<std::vector<Edge>> edges_from;  ///< One list for each state.
    std::vector<Edge> edges_from_any;

    [[nodiscard]] const Transition& transition(const Edge& edge) const {
        return definition.transitions[edge.transition];
    }

    [[nodiscard]] static const GraphData& of(const Graph& graph);
    [[nodiscard]] static Graph share(GraphData data);
};

/// `value` as a parameter of this type holds it; nothing if it cannot.
[[nodiscard]] std::optional<ParameterValue> as_type(ParameterType type, const ParameterValue& value);

/// Nothing unless it is an int or a double.
[[nodiscard]] std::optional<double> number_in(const ParameterValue& value);

}  // namespace kineo::detail

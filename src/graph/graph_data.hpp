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

/// A state's clip, and whether it is mirrored, for each combination of the values of some parameters.
struct VariantTable {
    struct Entry {
        std::uint32_t clip = 0;  ///< In `clips`.
        bool mirrored = false;
    };

    std::vector<std::string> clips;  ///< Sorted.
    std::vector<std::uint32_t> parameters;
    std::vector<Entry> entries;  ///< The last parameter varies fastest.
};

struct ExpiringTrigger {
    std::uint32_t parameter = 0;
    Flicks lifetime{};
};

/// A graph's storage, which an `Animator` reads directly.
struct GraphData {
    GraphBuilder definition;
    NameIndex states;
    NameIndex parameters;
    std::uint32_t default_state = 0;
    std::vector<std::vector<Edge>> edges_from;  ///< One list for each state.
    std::vector<Edge> edges_from_any;
    std::vector<VariantTable> clip_tables;  ///< One for each state.
    std::vector<ExpiringTrigger> expiring_triggers;

    [[nodiscard]] const Transition& transition(const Edge& edge) const {
        return definition.transitions[edge.transition];
    }

    [[nodiscard]] static const GraphData& of(const Graph& graph);
    [[nodiscard]] static Graph share(GraphData data);
    [[nodiscard]] static const std::shared_ptr<const GraphData>& shared(const Graph& graph) { return graph.data_; }
    [[nodiscard]] static Graph handle(std::shared_ptr<const GraphData> data) {
        Graph graph;
        graph.data_ = std::move(data);
        return graph;
    }
};

/// Fills in `clip_tables`, once the parameters are indexed and have no errors.
void make_clip_tables(GraphData& graph, Diagnostics& diagnostics);

/// Whether the parameter lists this value, or lists none.
[[nodiscard]] bool allows(const Parameter& parameter, std::string_view value);
/// Where a value that the parameter lists is in its list.
[[nodiscard]] std::size_t position_of(const Parameter& parameter, std::string_view value);

/// `value` as a parameter of this type holds it; nothing if it cannot.
[[nodiscard]] std::optional<ParameterValue> as_type(ParameterType type, const ParameterValue& value);

/// Nothing unless it is an int or a double.
[[nodiscard]] std::optional<double> number_in(const ParameterValue& value);

}  // namespace kineo::detail

#include "kineo/graph/graph.hpp"

#include <algorithm>
#include <cmath>

#include "graph/graph_data.hpp"
#include "model/text.hpp"

namespace kineo {

using detail::concat;
using detail::GraphData;
using detail::quote;

const GraphData& GraphData::of(const Graph& graph) {
    static const GraphData nothing;
    return graph.data_ ? *graph.data_ : nothing;
}

Graph GraphData::share(GraphData data) {
    Graph graph;
    graph.data_ = std::make_shared<const GraphData>(std::move(data));
    return graph;
}

bool detail::allows(const Parameter& parameter, std::string_view value) {
    return parameter.values.empty() || position_of(parameter, value) < parameter.values.size();
}

std::size_t detail::position_of(const Parameter& parameter, std::string_view value) {
    return static_cast<std::size_t>(std::ranges::find(parameter.values, value) - parameter.values.begin());
}

std::optional<double> detail::number_in(const ParameterValue& value) {
    if (const int* whole = std::get_if<int>(&value)) return *whole;
    if (const double* real = std::get_if<double>(&value)) return *real;
    return std::nullopt;
}

std::optional<ParameterValue> detail::as_type(ParameterType type, const ParameterValue& value) {
    const auto value_if = [&](bool fits) { return fits ? std::optional{value} : std::nullopt; };
    switch (type) {
        case ParameterType::boolean:
        case ParameterType::trigger: return value_if(std::holds_alternative<bool>(value));
        case ParameterType::integer: return value_if(std::holds_alternative<int>(value));
        case ParameterType::text: return value_if(std::holds_alternative<std::string>(value));
        case ParameterType::real:
            if (const std::optional<double> number = number_in(value); number && std::isfinite(*number)) return *number;
    }
    return std::nullopt;
}

const GraphBuilder& Graph::definition() const { return GraphData::of(*this).definition; }

std::string_view Graph::default_state() const {
    return data_ ? definition().states[data_->default_state].name : std::string_view{};
}

const GraphState* Graph::find(std::string_view state) const {
    const std::optional<std::uint32_t> position = GraphData::of(*this).states.find(state);
    return position ? &definition().states[*position] : nullptr;
}

std::span<const std::string> Graph::clips(std::string_view state) const {
    const std::optional<std::uint32_t> position = GraphData::of(*this).states.find(state);
    return position ? data_->clip_tables[*position].clips : std::span<const std::string>{};
}

Diagnostics Graph::check(const Asset& asset) const {
    Diagnostics diagnostics;
    const std::string owner = asset.name().empty() ? "the asset" : quote(asset.name());
    for (const GraphState& state : definition().states) {
        for (const std::string& clip : clips(state.name)) {
            if (asset.find(clip) != ClipId::none) continue;
            diagnostics.error(state.place,
                              concat("state ", quote(state.name), ": ", owner, " has no clip ", quote(clip)));
        }
    }
    return diagnostics;
}

}  // namespace kineo

#include <algorithm>
#include <utility>

#include "graph/graph_data.hpp"
#include "model/sort.hpp"
#include "model/text.hpp"

// Works out, once, every clip that each state can play, so that an update builds no names.
namespace kineo::detail {
namespace {

constexpr std::size_t most_combinations = 4096;
/// What making the tables of a graph's states with variants may take, in characters read and written.
constexpr std::size_t most_table_work = std::size_t{1} << 25;

/// Calls `literal` and `placeholder` with the pieces of a clip's name, in order. The second is given a parameter.
void split_clip_name(const GraphData& graph, std::string_view name, const auto& literal, const auto& placeholder) {
    for (std::size_t close = name.find('}'); close != std::string_view::npos; close = name.find('}')) {
        const std::size_t open = name.rfind('{', close);
        const std::optional<std::uint32_t> parameter =
            open < close ? graph.parameters.find(name.substr(open + 1, close - open - 1)) : std::nullopt;
        literal(name.substr(0, parameter ? open : close + 1));
        if (parameter) placeholder(*parameter);
        name.remove_prefix(close + 1);
    }
    literal(name);
}

class ClipTableMaker {
public:
    ClipTableMaker(const GraphData& graph, Diagnostics& diagnostics)
        : graph_{graph},
          parameters_{graph.definition.parameters},
          diagnostics_{diagnostics},
          values_(parameters_.size()) {
        for (std::uint32_t i = 0; i < parameters_.size(); ++i) {
            if (!parameters_[i].mirrors.empty()) mirroring_.push_back(i);
        }
    }

    /// Nothing if it is too large.
    std::optional<VariantTable> make(const GraphState& state) {
        VariantTable table{.clips = {}, .parameters = parameters_of(state), .entries = {}};
        std::size_t count = 1;
        for (const std::uint32_t parameter : table.parameters) {
            count *= parameters_[parameter].values.size();
            if (count > most_combinations) return std::nullopt;
        }
        std::vector<std::pair<std::string, bool>> chosen;
        for (std::size_t i = 0; i < count; ++i) {
            set_values(table.parameters, i);
            chosen.push_back(choose(state, table.parameters));
            table.clips.push_back(chosen.back().first);
            if (work_ > most_table_work) return std::nullopt;
        }
        sort_range(table.clips);
        table.clips.erase(std::unique(table.clips.begin(), table.clips.end()), table.clips.end());
        for (const auto& [clip, mirrored] : chosen) {
            const auto position = std::ranges::lower_bound(table.clips, clip) - table.clips.begin();
            table.entries.push_back({static_cast<std::uint32_t>(position), mirrored});
        }
        return table;
    }

private:
    /// Those that the state's clip depends on.
    std::vector<std::uint32_t> parameters_of(const GraphState& state) {
        std::vector<std::uint32_t> found = mirroring_;
        const auto add_named_in = [&](std::string_view clip) {
            const auto add = [&](std::uint32_t parameter) {
                if (!parameters_[parameter].values.empty()) return found.push_back(parameter);
                diagnostics_.warning(state.place, concat("state ", quote(state.name), ": the parameter ",
                                                         quote(parameters_[parameter].name),
                                                         " lists no values, so its name stays in the clip's"));
            };
            split_clip_name(graph_, clip, [](std::string_view /*text*/) {}, add);
        };
        add_named_in(state.clip_name());
        for (const ClipVariant& variant : state.variants) {
            const std::optional<std::uint32_t> parameter = graph_.parameters.find(variant.parameter);
            if (parameter && !parameters_[*parameter].values.empty() &&
                allows(parameters_[*parameter], variant.value)) {
                found.push_back(*parameter);
                add_named_in(variant.clip);
            } else {
                diagnostics_.error(state.place, concat("state ", quote(state.name), ": there is no parameter ",
                                                       quote(variant.parameter), " that lists ", quote(variant.value)));
            }
        }
        sort_range(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }

    void set_values(std::span<const std::uint32_t> varying, std::size_t combination) {
        for (std::size_t i = varying.size(); i-- > 0;) {
            const std::vector<std::string>& listed = parameters_[varying[i]].values;
            values_[varying[i]] = listed[combination % listed.size()];
            combination /= listed.size();
        }
    }

    /// The clip for `values_`, and whether it is mirrored. Mirrored values are replaced in `values_`.
    std::pair<std::string, bool> choose(const GraphState& state, std::span<const std::uint32_t> varying) {
        const auto variant = std::ranges::find_if(state.variants, [&](const ClipVariant& candidate) {
            work_ += 1 + candidate.parameter.size() + candidate.value.size();
            const std::optional<std::uint32_t> parameter = graph_.parameters.find(candidate.parameter);
            return parameter && values_[*parameter] == candidate.value;
        });
        const bool has_variant = variant != state.variants.end();
        bool mirrored = has_variant && variant->mirrored;
        for (const std::uint32_t parameter : varying) {
            if (has_variant && variant->parameter == parameters_[parameter].name) continue;
            const std::vector<Mirror>& mirrors = parameters_[parameter].mirrors;
            work_ += sizeof(std::string) + mirrors.size() * (1 + values_[parameter].size());
            const auto mirror = std::ranges::find(mirrors, values_[parameter], &Mirror::value);
            if (mirror == mirrors.end()) continue;
            values_[parameter] = mirror->of;
            mirrored = !mirrored;
        }
        const std::string_view name = has_variant ? std::string_view{variant->clip} : state.clip_name();
        return {varying.empty() ? std::string{name} : filled_in(name), mirrored};
    }

    std::string filled_in(std::string_view name) {
        std::string clip;
        const auto append = [&](std::string_view text) {
            work_ += text.size();
            if (work_ <= most_table_work) clip += text;
        };
        work_ += name.size();
        split_clip_name(graph_, name, append, [&](std::uint32_t position) {
            const Parameter& parameter = parameters_[position];
            parameter.values.empty() ? append(concat("{", parameter.name, "}")) : append(values_[position]);
        });
        return clip;
    }

    const GraphData& graph_;
    const std::vector<Parameter>& parameters_;
    Diagnostics& diagnostics_;
    std::vector<std::uint32_t> mirroring_;
    std::vector<std::string_view> values_;  ///< One for each parameter: the combination at hand.
    std::size_t work_ = 0;
};

}  // namespace

void make_clip_tables(GraphData& graph, Diagnostics& diagnostics) {
    ClipTableMaker maker{graph, diagnostics};
    for (const GraphState& state : graph.definition.states) {
        std::optional<VariantTable> table = maker.make(state);
        if (!table) {
            diagnostics.error(state.place, concat("state ", quote(state.name), ": its clip has too many variants"));
            return;
        }
        graph.clip_tables.push_back(*std::move(table));
    }
}

}  // namespace kineo::detail

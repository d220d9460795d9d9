#include "kineo/graph/animator.hpp"

#include <algorithm>
#include <utility>

#include "graph/graph_data.hpp"
#include "play/state.hpp"

namespace kineo {
namespace {

using detail::Edge;
using detail::Flag;
using detail::GraphData;

bool compare(double left, Comparison comparison, double right) {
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

bool holds(const Condition& condition, const ParameterValue& value) {
    const std::optional<double> left = detail::number_in(value);
    const std::optional<double> right = detail::number_in(condition.value);
    if (!left || !right) return (value == condition.value) == (condition.comparison == Comparison::equal);
    if (std::holds_alternative<int>(value)) return compare(*left, condition.comparison, *right);
    return compare(static_cast<float>(*left), condition.comparison, static_cast<float>(*right));
}

/// The winner among the ways out of `state` that are `wanted` and whose conditions hold, or null.
const Edge* choose(const GraphData& graph, std::uint32_t state, std::span<const ParameterValue> values,
                   const auto& wanted) {
    const auto is_open = [&](const Edge& edge) {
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
            if ((best == nullptr || rank(edge) > rank(*best)) && is_open(edge) && wanted(edge)) best = &edge;
        }
    }
    return best;
}

const Edge* choose_requested(const GraphData& graph, std::uint32_t from, std::span<const ParameterValue> values,
                             std::string_view state) {
    const std::optional<std::uint32_t> to = graph.states.find(state);
    if (!to) return nullptr;
    return choose(graph, from, values,
                  [&](const Edge& edge) { return edge.to == to && graph.transition(edge).when == When::requested; });
}

/// True if it used any.
bool use_triggers(const GraphData& graph, const Edge& edge, std::span<ParameterValue> values) {
    bool used = false;
    for (const std::uint32_t parameter : edge.parameters) {
        if (graph.definition.parameters[parameter].type != ParameterType::trigger) continue;
        used = std::exchange(std::get<bool>(values[parameter]), false) || used;
    }
    return used;
}

bool loops(const GraphState& state, const Clip& clip) { return state.loop.value_or(clip.loop); }

/// A chain can come back to the same clip within one step. Such a clip is played with its `loop` spelt out, since
/// whatever follows it drops that override and so leaves a trace.
bool chains(const GraphState& state, const Clip& clip) { return clip.next != ClipId::none && !loops(state, clip); }

bool is_current(const GraphState& state, const Player& player) {
    return player.clip() != ClipId::none && player.clip_name() == state.clip_name();
}

bool has_ended(const GraphState& state, const Player& player, std::int64_t laps) {
    if (!player.asset()) return false;
    if (!is_current(state, player) || player.finished() || player.cycles() > laps) return true;
    const Clip& clip = player.asset().clip(player.clip());
    if (chains(state, clip)) return !has(player.state(), Flag::own_passes);
    return loops(state, clip) && clip.duration == Flicks{};
}

/// Scales the clip's speed and not the player's, which is the game's to set.
void apply_speed(const GraphState& state, const Clip& clip, Player& player) {
    PlayerState playback = player.state();
    playback.clip_speed = detail::to_millionths(clip.speed * state.speed);
    set(playback, Flag::stretched, state.speed != 1);
    [[maybe_unused]] const Result<void> restored = player.restore(playback);
    assert(restored);
}

void play(const GraphState& state, Player& player, bool restart) {
    PlayOptions options{.restart = restart, .loop = state.loop};
    const ClipId id = player.asset().find(state.clip_name());
    if (id == ClipId::none) {
        player.play(state.clip_name(), options);  // One that awaits its asset remembers the name.
        return;
    }
    const Clip& clip = player.asset().clip(id);
    const bool has_override = id == player.clip() && has(player.state(), Flag::own_passes);
    if (has_override || chains(state, clip)) options.loop = loops(state, clip);
    player.play(id, options);
    apply_speed(state, clip, player);
}

}  // namespace

Animator::Animator(Graph graph) : graph_{std::move(graph)}, state_{GraphData::of(graph_).default_state} {
    values_.reserve(graph_.definition().parameters.size());
    for (const Parameter& parameter : graph_.definition().parameters) {
        values_.push_back(parameter.initial.value_or(false));
    }
}

bool Animator::assign(std::string_view parameter, const ParameterValue& value) {
    const std::optional<std::uint32_t> position = GraphData::of(graph_).parameters.find(parameter);
    if (!position) return false;
    std::optional<ParameterValue> held = detail::as_type(graph_.definition().parameters[*position].type, value);
    if (!held) return false;
    values_[*position] = *std::move(held);
    return true;
}

bool Animator::set(std::string_view parameter, bool value) { return assign(parameter, value); }
bool Animator::set(std::string_view parameter, int value) { return assign(parameter, value); }
bool Animator::set(std::string_view parameter, double value) { return assign(parameter, value); }

bool Animator::set(std::string_view parameter, std::string_view value) {
    const std::optional<std::uint32_t> position = GraphData::of(graph_).parameters.find(parameter);
    std::string* text = position ? std::get_if<std::string>(&values_[*position]) : nullptr;
    if (text != nullptr) *text = value;
    return text != nullptr;
}

bool Animator::fire(std::string_view trigger) {
    const std::optional<std::uint32_t> position = GraphData::of(graph_).parameters.find(trigger);
    if (!position || graph_.definition().parameters[*position].type != ParameterType::trigger) return false;
    values_[*position] = true;
    return true;
}

const ParameterValue* Animator::get(std::string_view parameter) const {
    const std::optional<std::uint32_t> position = GraphData::of(graph_).parameters.find(parameter);
    return position ? &values_[*position] : nullptr;
}

std::string_view Animator::state() const {
    return graph_ ? graph_.definition().states[state_].name : std::string_view{};
}

bool Animator::can_request(std::string_view state) const {
    return choose_requested(GraphData::of(graph_), state_, values_, state) != nullptr;
}

bool Animator::request(std::string_view state) {
    const GraphData& graph = GraphData::of(graph_);
    const Edge* edge = choose_requested(graph, state_, values_, state);
    if (edge == nullptr) return false;
    use_triggers(graph, *edge, values_);
    // Two requests in a row can lead back to the clip that is playing, which has then been left.
    const bool restart = edge->to == state_ || owed_ >= Owed::requested_clip;
    owed_ = restart ? Owed::requested_restart : Owed::requested_clip;
    state_ = edge->to;
    return true;
}

void Animator::start_clip(Player& player, bool restart) {
    play(graph_.definition().states[state_], player, restart);
    laps_ = player.cycles();
    owed_ = player.asset() ? Owed::nothing : Owed::clip;
}

bool Animator::update(Player& player) {
    if (!graph_) return false;
    const GraphData& graph = GraphData::of(graph_);
    const GraphState& from = graph.definition.states[state_];

    const Owed owed = owed_;
    if (owed >= Owed::requested_clip) {
        start_clip(player, owed == Owed::requested_restart);
        return true;
    }
    if (owed == Owed::clip) start_clip(player, /*restart=*/false);
    laps_ = std::min(laps_, player.cycles());

    const Edge* edge = choose(graph, state_, values_, [&](const Edge& candidate) {
        const When when = graph.transition(candidate).when;
        return when == When::any_update || (when == When::clip_ended && has_ended(from, player, laps_));
    });
    if (edge == nullptr) return false;

    const GraphState& to = graph.definition.states[edge->to];
    const bool triggered = use_triggers(graph, *edge, values_);
    const bool restart =
        (triggered || graph.transition(*edge).when == When::clip_ended) && to.clip_name() == from.clip_name();
    const bool stays = std::exchange(state_, edge->to) == edge->to && !restart;
    if (!stays || !is_current(to, player)) start_clip(player, restart);
    return !stays;
}

bool Animator::rebind(Graph graph) {
    Animator moved{std::move(graph)};
    const std::vector<Parameter>& parameters = graph_.definition().parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) moved.assign(parameters[i].name, values_[i]);

    const std::optional<std::uint32_t> kept = graph_ ? GraphData::of(moved.graph_).states.find(state()) : std::nullopt;
    if (kept) {
        const GraphState& was = graph_.definition().states[state_];
        const GraphState& is = moved.graph_.definition().states[*kept];
        const bool plays_alike = was.clip_name() == is.clip_name() && was.loop == is.loop && was.speed == is.speed;
        moved.state_ = *kept;
        moved.laps_ = laps_;
        moved.owed_ = plays_alike ? owed_ : std::max(owed_, Owed::clip);
    }
    const bool lost_state = graph_ && !kept;
    *this = std::move(moved);
    return !lost_state;
}

}  // namespace kineo

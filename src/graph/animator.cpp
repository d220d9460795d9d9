#include "kineo/graph/animator.hpp"

#include <algorithm>
#include <utility>

#include "graph/animator_playback.hpp"
#include "graph/graph_data.hpp"
#include "play/playback.hpp"
#include "play/timeline.hpp"

namespace kineo {
namespace {

using detail::AnimatorPlayback;
using detail::current_clip;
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

/// The highest-ranked transition from `state` that is `wanted` and whose conditions hold, or null.
const Edge* choose(const GraphData& graph, std::uint32_t state, std::span<const ParameterValue> values,
                   const auto& wanted) {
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

const Edge* choose_requested(const GraphData& graph, std::uint32_t from, std::span<const ParameterValue> values,
                             std::string_view state) {
    const std::optional<std::uint32_t> to = graph.states.find(state);
    if (!to) return nullptr;
    return choose(graph, from, values,
                  [&](const Edge& edge) { return edge.to == to && graph.transition(edge).when == When::requested; });
}

bool is_trigger(const GraphData& graph, std::uint32_t parameter) {
    return graph.definition.parameters[parameter].type == ParameterType::trigger;
}

bool tests_a_set_trigger(const GraphData& graph, const Edge& edge, std::span<const ParameterValue> values) {
    return std::ranges::any_of(edge.parameters, [&](std::uint32_t parameter) {
        return is_trigger(graph, parameter) && std::get<bool>(values[parameter]);
    });
}

void reset_triggers(const GraphData& graph, const Edge& edge, std::span<ParameterValue> values) {
    for (const std::uint32_t parameter : edge.parameters) {
        if (is_trigger(graph, parameter)) values[parameter] = false;
    }
}

bool loops(const GraphState& state, const Clip& clip) { return state.loop.value_or(clip.loop); }

/// A chain of `next` clips can return to its first clip within one step. That clip is therefore played with an explicit
/// `loop` option: the next clip clears `Flag::passes_overridden`, which shows that the first has ended.
bool has_next_clip(const GraphState& state, const Clip& clip) {
    return clip.next != ClipId::none && !loops(state, clip);
}

bool plays_clip_of(const GraphState& state, const Asset& asset, const PlayerState& playback) {
    return current_clip(playback) != ClipId::none && asset.clip(current_clip(playback)).name == state.clip_name();
}

bool clip_has_ended(const GraphState& state, const Asset& asset, const PlayerState& playback,
                    std::int64_t cycles_at_entry) {
    if (!asset) return false;
    if (!plays_clip_of(state, asset, playback) || has(playback, Flag::finished) || playback.cycles > cycles_at_entry) {
        return true;
    }
    const Clip& clip = asset.clip(current_clip(playback));
    if (has_next_clip(state, clip)) return !has(playback, Flag::passes_overridden);
    return loops(state, clip) && clip.duration == Flicks{};
}

void play_clip_of(const GraphState& state, const Asset& asset, PlayerState& playback, bool restart) {
    PlayOptions options{.restart = restart, .loop = state.loop};
    const ClipId id = asset.find(state.clip_name());
    if (id == ClipId::none) {
        detail::play(asset, playback, state.clip_name(), options);  // With no asset yet, this remembers the name.
        return;
    }
    const Clip& clip = asset.clip(id);
    const bool has_override = id == current_clip(playback) && has(playback, Flag::passes_overridden);
    if (has_override || has_next_clip(state, clip)) options.loop = loops(state, clip);
    detail::play(asset, playback, id, options);
    // The state's speed scales the clip's, since the player's is the game's to set.
    playback.clip_speed = detail::to_millionths(clip.speed * state.speed);
    set(playback, Flag::stretched, state.speed != 1);
}

/// The wall time until the clip next wraps or ends, or slightly less.
std::int64_t time_to_end_of_pass(const PlayerState& playback, const detail::Timeline& timeline) {
    const std::int32_t rate = detail::rate_of(playback);
    if (timeline.cycle_length() == 0) return timeline.on_last_pass() ? 0 : detail::never;
    if (rate == 0) return detail::never;
    const detail::Position at{playback.time, playback.remainder};
    return (detail::runs_backward(playback) ? at.down_to(0) : at.up_to(timeline.length())).wall_time(rate);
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
    reset_triggers(graph, *edge, values_);
    // Two requests in a row can lead back to the clip that is playing, which must then restart.
    const bool restart = edge->to == state_ || pending_ >= Pending::requested_clip;
    pending_ = restart ? Pending::requested_restart : Pending::requested_clip;
    state_ = edge->to;
    return true;
}

bool Animator::update(Player& player) {
    const PlayerState before = player.live_state();
    PlayerState playback = before;
    const bool entered = AnimatorPlayback::update(*this, player.asset(), playback);
    if (playback != before) player.set_live_state(playback);
    return entered;
}

bool AnimatorPlayback::update(Animator& animator, const Asset& asset, PlayerState& state) {
    using Pending = Animator::Pending;
    if (!animator.graph_) return false;
    const GraphData& graph = GraphData::of(animator.graph_);
    const auto start_clip = [&](bool restart) {
        play_clip_of(graph.definition.states[animator.state_], asset, state, restart);
        animator.cycles_at_entry_ = state.cycles;
        animator.pending_ = asset ? Pending::nothing : Pending::clip;
    };

    if (animator.pending_ >= Pending::requested_clip) {
        start_clip(animator.pending_ == Pending::requested_restart);
        return true;
    }
    if (animator.pending_ == Pending::clip) start_clip(/*restart=*/false);
    animator.cycles_at_entry_ = std::min(animator.cycles_at_entry_, state.cycles);

    const GraphState& from = graph.definition.states[animator.state_];
    const Edge* edge = choose(graph, animator.state_, animator.values_, [&](const Edge& candidate) {
        const When when = graph.transition(candidate).when;
        return when == When::any_update ||
               (when == When::clip_ended && clip_has_ended(from, asset, state, animator.cycles_at_entry_));
    });
    if (edge == nullptr) return false;

    const GraphState& to = graph.definition.states[edge->to];
    const bool triggered = tests_a_set_trigger(graph, *edge, animator.values_);
    reset_triggers(graph, *edge, animator.values_);
    const bool restart =
        (triggered || graph.transition(*edge).when == When::clip_ended) && to.clip_name() == from.clip_name();
    const bool stays = std::exchange(animator.state_, edge->to) == edge->to && !restart;
    if (!stays || !plays_clip_of(to, asset, state)) start_clip(restart);
    return !stays;
}

Flicks AnimatorPlayback::idle_time(const Animator& animator, const Asset& asset, const PlayerState& state) {
    if (!animator.graph_) return Flicks::max();
    if (animator.pending_ != Animator::Pending::nothing || state.cycles < animator.cycles_at_entry_) return {};
    const GraphData& graph = GraphData::of(animator.graph_);
    const GraphState& current = graph.definition.states[animator.state_];
    const auto best_edge = [&](auto is_wanted) {
        return choose(graph, animator.state_, animator.values_,
                      [&](const Edge& edge) { return is_wanted(graph.transition(edge).when); });
    };

    const Edge* after_clip = best_edge([](When when) { return when != When::requested; });
    const bool waits_for_clip_end = after_clip != nullptr && graph.transition(*after_clip).when == When::clip_ended;
    if (waits_for_clip_end && clip_has_ended(current, asset, state, animator.cycles_at_entry_)) return {};

    // A transition from a state to itself, such as one from any state, may keep winning and do nothing.
    const Edge* edge = best_edge([](When when) { return when == When::any_update; });
    if (edge != nullptr && (edge->to != animator.state_ || tests_a_set_trigger(graph, *edge, animator.values_) ||
                            !plays_clip_of(current, asset, state))) {
        return {};
    }

    if (!detail::running(state)) return Flicks::max();
    const detail::Timeline timeline{detail::AssetData::of(asset), state};
    if (timeline.wraps_left() == detail::never && !waits_for_clip_end) return Flicks::max();
    return Flicks{time_to_end_of_pass(state, timeline)};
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
        moved.cycles_at_entry_ = cycles_at_entry_;
        moved.pending_ = plays_alike ? pending_ : std::max(pending_, Pending::clip);
    }
    const bool lost_state = graph_ && !kept;
    *this = std::move(moved);
    return !lost_state;
}

}  // namespace kineo

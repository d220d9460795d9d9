#include "kineo/graph/animator.hpp"

#include <algorithm>
#include <utility>

#include "graph/animator_playback.hpp"
#include "graph/conditions.hpp"
#include "graph/flipbook_target.hpp"
#include "graph/skeleton_target.hpp"

namespace kineo {
namespace {

using detail::AnimatorPlayback;
using detail::Edge;
using detail::GraphData;

const Edge* choose_requested(const GraphData& graph, std::uint32_t from, std::span<const ParameterValue> values,
                             std::string_view state) {
    const std::optional<std::uint32_t> to = graph.states.find(state);
    if (!to) return nullptr;
    return detail::choose_edge(graph, from, values, [&](const Edge& edge) {
        return edge.to == to && graph.transition(edge).when == When::requested;
    });
}

}  // namespace

Animator::Animator(Graph graph) : graph_{std::move(graph)}, state_{GraphData::of(graph_).default_state} {
    values_.reserve(graph_.definition().parameters.size());
    for (const Parameter& parameter : graph_.definition().parameters) {
        values_.push_back(parameter.initial.value_or(false));
    }
    if (!GraphData::of(graph_).expiring_triggers.empty()) deadlines_.resize(values_.size());
}

void Animator::store(std::uint32_t parameter, ParameterValue value) {
    values_[parameter] = std::move(value);
    if (!deadlines_.empty()) deadlines_[parameter].reset();
}

bool Animator::assign(std::string_view parameter, const ParameterValue& value) {
    if (const std::string* text = std::get_if<std::string>(&value)) return set(parameter, std::string_view{*text});
    const std::optional<std::uint32_t> position = GraphData::of(graph_).parameters.find(parameter);
    if (!position) return false;
    std::optional<ParameterValue> held = detail::as_type(graph_.definition().parameters[*position].type, value);
    if (!held) return false;
    store(*position, *std::move(held));
    return true;
}

bool Animator::set(std::string_view parameter, bool value) { return assign(parameter, value); }
bool Animator::set(std::string_view parameter, int value) { return assign(parameter, value); }
bool Animator::set(std::string_view parameter, double value) { return assign(parameter, value); }

bool Animator::set(std::string_view parameter, std::string_view value) {
    const std::optional<std::uint32_t> position = GraphData::of(graph_).parameters.find(parameter);
    if (!position || !detail::allows(graph_.definition().parameters[*position], value)) return false;
    std::string* text = std::get_if<std::string>(&values_[*position]);
    if (text != nullptr) *text = value;
    return text != nullptr;
}

bool Animator::face(std::string_view parameter, Vec2 direction) {
    return AnimatorPlayback::face(*this, parameter, direction) != AnimatorPlayback::Faced::refused;
}

bool Animator::fire(std::string_view trigger) {
    const std::optional<std::uint32_t> position = GraphData::of(graph_).parameters.find(trigger);
    if (!position || graph_.definition().parameters[*position].type != ParameterType::trigger) return false;
    store(*position, true);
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
    // Two requests in a row can lead back to the clip that is playing, which must then restart.
    const bool restart = edge->to == state_ || pending_ >= Pending::requested_clip;
    pending_ = restart ? Pending::requested_restart : Pending::requested_clip;
    AnimatorPlayback::take(*this, *edge);
    return true;
}

bool Animator::update(Player& player) {
    const PlayerState before = player.live_state();
    PlayerState playback = before;
    detail::FlipbookTarget target{player.asset(), playback};
    const bool entered = AnimatorPlayback::update(*this, target);
    if (playback != before) player.set_live_state(playback);
    return entered;
}

bool Animator::update(SkeletonPlayer& player) {
    detail::SkeletonTarget target{player, player.state().clock};
    return AnimatorPlayback::update(*this, target);
}

bool Animator::rebind(Graph graph) {
    Animator moved{std::move(graph)};
    const std::vector<Parameter>& parameters = graph_.definition().parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const std::optional<std::int64_t> deadline = deadlines_.empty() ? std::nullopt : deadlines_[i];
        AnimatorPlayback::restore_parameter(moved, parameters[i].name, values_[i], deadline);
    }

    const std::optional<std::uint32_t> kept = graph_ ? GraphData::of(moved.graph_).states.find(state()) : std::nullopt;
    if (kept) {
        const GraphState& was = graph_.definition().states[state_];
        const GraphState& is = moved.graph_.definition().states[*kept];
        const bool plays_alike = std::ranges::equal(graph_.clips(was.name), moved.graph_.clips(is.name)) &&
                                 was.loop == is.loop && was.speed == is.speed;
        moved.state_ = *kept;
        moved.cycles_at_entry_ = cycles_at_entry_;
        moved.fade_ = fade_;
        moved.keep_phase_ = keep_phase_;
        moved.pending_ = plays_alike ? pending_ : std::max(pending_, Pending::clip);
    }
    const bool lost_state = graph_ && !kept;
    *this = std::move(moved);
    return !lost_state;
}

}  // namespace kineo

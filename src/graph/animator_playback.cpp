#include "graph/animator_playback.hpp"

#include <algorithm>
#include <array>

#include "graph/conditions.hpp"
#include "graph/facing.hpp"
#include "play/state.hpp"

namespace kineo::detail {
namespace {

/// A graph that settles takes at most this many transitions in an update.
constexpr std::size_t longest_settling = 16;

bool is_trigger(const GraphData& graph, std::uint32_t parameter) {
    return graph.definition.parameters[parameter].type == ParameterType::trigger;
}

bool tests_a_set_trigger(const GraphData& graph, const Edge& edge, std::span<const ParameterValue> values) {
    return std::ranges::any_of(edge.parameters, [&](std::uint32_t parameter) {
        return is_trigger(graph, parameter) && std::get<bool>(values[parameter]);
    });
}

/// A state's clips, and which of them the parameters now choose.
class StateClips {
public:
    StateClips(const GraphData& graph, std::uint32_t state, std::span<const ParameterValue> values)
        : state_{graph.definition.states[state]}, clips_{graph.clip_tables[state].clips} {
        const VariantTable& table = graph.clip_tables[state];
        std::size_t combination = 0;
        for (const std::uint32_t position : table.parameters) {
            const Parameter& parameter = graph.definition.parameters[position];
            combination *= parameter.values.size();
            combination += position_of(parameter, std::get<std::string>(values[position]));
        }
        chosen_ = clips_[table.entries[combination].clip];
        mirrored_ = table.entries[combination].mirrored;
    }

    [[nodiscard]] std::string_view chosen() const { return chosen_; }

    /// Whether the target plays any of them.
    [[nodiscard]] bool playing(const AnimatorTarget& target) const {
        const std::optional<std::string_view> clip = target.clip();
        return clip && (*clip == chosen_ || std::binary_search(clips_.begin(), clips_.end(), *clip));
    }

    [[nodiscard]] bool ended(const AnimatorTarget& target, std::int64_t cycles_at_entry) const {
        return target.has_asset() &&
               (!playing(target) || target.cycles() > cycles_at_entry || target.has_ended(state_));
    }

    [[nodiscard]] bool needs_turn(const AnimatorTarget& target) const {
        return needs_swap(target) || mirrored_ != target.mirrored();
    }

    void turn(AnimatorTarget& target) const {
        if (needs_swap(target)) target.swap_clip(state_, chosen_);
        target.set_mirrored(mirrored_);
    }

    void start(AnimatorTarget& target, bool restart, bool keep_phase, Flicks fade) const {
        target.play(state_, {chosen_, restart, keep_phase, fade});
        target.set_mirrored(mirrored_);
    }

private:
    [[nodiscard]] bool needs_swap(const AnimatorTarget& target) const {
        return clips_.size() > 1 && target.clip() != chosen_ && playing(target) && target.has_clip(chosen_);
    }

    const GraphState& state_;
    std::span<const std::string> clips_;
    std::string_view chosen_;
    bool mirrored_ = false;
};

}  // namespace

bool AnimatorPlayback::update(Animator& animator, AnimatorTarget& target) {
    using Pending = Animator::Pending;
    if (!animator.graph_) return false;
    const GraphData& graph = GraphData::of(animator.graph_);
    const auto start_clip = [&](const StateClips& clips, bool restart) {
        clips.start(target, restart, animator.keep_phase_, animator.fade_);
        animator.cycles_at_entry_ = target.cycles();
        animator.pending_ = target.has_asset() ? Pending::nothing : Pending::clip;
    };
    if (!animator.deadlines_.empty()) expire_triggers(animator, target.clock());

    const std::uint32_t left = animator.state_;
    const StateClips from{graph, left, animator.values_};
    if (animator.pending_ >= Pending::requested_clip) {
        start_clip(from, animator.pending_ == Pending::requested_restart);
        return true;
    }
    from.turn(target);
    if (animator.pending_ == Pending::clip) start_clip(from, /*restart=*/false);
    animator.cycles_at_entry_ = std::min(animator.cycles_at_entry_, target.cycles());

    const Edge* edge = choose_edge(graph, left, animator.values_, [&](const Edge& candidate) {
        const When when = graph.transition(candidate).when;
        return when == When::any_update || (when == When::clip_ended && from.ended(target, animator.cycles_at_entry_));
    });
    if (edge == nullptr) return false;

    bool may_restart =
        tests_a_set_trigger(graph, *edge, animator.values_) || graph.transition(*edge).when == When::clip_ended;
    if (edge->to != left || may_restart) {
        take(animator, *edge);
        if (graph.definition.settle && settle(animator)) may_restart = true;
    }
    const StateClips to{graph, animator.state_, animator.values_};
    const bool restart = may_restart && to.chosen() == from.chosen();
    const bool stays = animator.state_ == left && !restart;
    if (!stays || !to.playing(target)) start_clip(to, restart);
    return !stays;
}

double AnimatorPlayback::speed(const Animator& animator) {
    return animator.graph_ ? animator.graph_.definition().states[animator.state_].speed : 1;
}

AnimatorPlayback::Faced AnimatorPlayback::face(Animator& animator, std::string_view parameter, Vec2 direction) {
    const GraphData& graph = GraphData::of(animator.graph_);
    const std::optional<std::uint32_t> position = graph.parameters.find(parameter);
    if (!position) return Faced::refused;
    const Parameter& definition = graph.definition.parameters[*position];
    if (!can_face(definition.values.size(), direction)) return Faced::refused;
    auto& value = std::get<std::string>(animator.values_[*position]);
    const std::size_t current = position_of(definition, value);
    const std::size_t nearest = facing(definition.values.size(), current, direction);
    if (nearest == current) return Faced::unchanged;
    value = definition.values[nearest];
    return Faced::turned;
}

void AnimatorPlayback::take(Animator& animator, const Edge& edge) {
    const GraphData& graph = GraphData::of(animator.graph_);
    for (const std::uint32_t parameter : edge.parameters) {
        if (is_trigger(graph, parameter)) animator.store(parameter, false);
    }
    animator.state_ = edge.to;
    animator.keep_phase_ = graph.transition(edge).keep_phase;
    animator.fade_ = graph.transition(edge).fade.flicks();
}

bool AnimatorPlayback::settle(Animator& animator) {
    const GraphData& graph = GraphData::of(animator.graph_);
    std::array<std::uint32_t, longest_settling> entered;
    entered.fill(animator.state_);
    bool triggered = false;
    for (std::size_t count = 1; count < entered.size(); ++count) {
        const Edge* edge = choose_edge(graph, animator.state_, animator.values_, [&](const Edge& candidate) {
            return graph.transition(candidate).when == When::any_update;
        });
        if (edge == nullptr || std::ranges::find(entered, edge->to) != entered.end()) break;
        triggered = triggered || tests_a_set_trigger(graph, *edge, animator.values_);
        take(animator, *edge);
        entered[count] = edge->to;
    }
    return triggered;
}

void AnimatorPlayback::expire_triggers(Animator& animator, std::int64_t clock) {
    const GraphData& graph = GraphData::of(animator.graph_);
    for (const auto& [trigger, lifetime] : graph.expiring_triggers) {
        if (!std::get<bool>(animator.values_[trigger])) continue;
        std::optional<std::int64_t>& deadline = animator.deadlines_[trigger];
        // More than its whole time is left only if the clock was set back.
        if (!deadline || clock_gap(clock, *deadline) > lifetime) {
            deadline = clock_after(clock, lifetime.count());
        } else if (clock_gap(clock, *deadline) <= Flicks{}) {
            animator.store(trigger, false);
        }
    }
}

Flicks AnimatorPlayback::time_to_expiry(const Animator& animator, const AnimatorTarget& target) {
    Flicks soonest = Flicks::max();
    for (const auto& [trigger, lifetime] : GraphData::of(animator.graph_).expiring_triggers) {
        if (!std::get<bool>(animator.values_[trigger])) continue;
        const Flicks left = clock_gap(target.clock(), animator.deadlines_[trigger].value_or(target.clock()));
        soonest = std::min(soonest, left > lifetime ? Flicks{} : target.wall_time(left));
    }
    return soonest;
}

bool AnimatorPlayback::has_deadline(const Animator& animator) {
    return std::ranges::any_of(animator.deadlines_, [](const auto& deadline) { return deadline.has_value(); });
}

bool AnimatorPlayback::restore_parameter(Animator& animator, std::string_view parameter, const ParameterValue& value,
                                         std::optional<std::int64_t> deadline) {
    const GraphData& graph = GraphData::of(animator.graph_);
    const std::optional<std::uint32_t> position = graph.parameters.find(parameter);
    if (!position || !animator.assign(parameter, value)) return false;
    if (graph.definition.parameters[*position].expires && std::get<bool>(value))
        animator.deadlines_[*position] = deadline;
    return true;
}

Flicks AnimatorPlayback::idle_time(const Animator& animator, const AnimatorTarget& target) {
    if (!animator.graph_) return Flicks::max();
    if (animator.pending_ != Animator::Pending::nothing || target.cycles() < animator.cycles_at_entry_) return {};
    const GraphData& graph = GraphData::of(animator.graph_);
    const StateClips clips{graph, animator.state_, animator.values_};
    if (clips.needs_turn(target)) return {};
    const auto best_edge = [&](auto is_wanted) {
        return choose_edge(graph, animator.state_, animator.values_,
                           [&](const Edge& edge) { return is_wanted(graph.transition(edge).when); });
    };

    const Edge* after_clip = best_edge([](When when) { return when != When::requested; });
    const bool waits_for_clip_end = after_clip != nullptr && graph.transition(*after_clip).when == When::clip_ended;
    if (waits_for_clip_end && clips.ended(target, animator.cycles_at_entry_)) return {};

    // A transition from a state to itself, such as one from any state, may keep winning and do nothing.
    const Edge* edge = best_edge([](When when) { return when == When::any_update; });
    if (edge != nullptr && (edge->to != animator.state_ || tests_a_set_trigger(graph, *edge, animator.values_) ||
                            !clips.playing(target))) {
        return {};
    }
    return std::min(target.time_to_end(waits_for_clip_end), time_to_expiry(animator, target));
}

}  // namespace kineo::detail

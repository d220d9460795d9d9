#include "formats/webgal/scene_builder.hpp"

#include <cassert>
#include <utility>

namespace kineo::detail::webgal {
namespace {

void copy_animated(const Tween& tween, const Properties& from, Properties& to) {
    for (const Property property : tween.properties()) to[property] = from[property];
}

}  // namespace

SceneBuilder::SceneBuilder() { enter({.target = std::string{stage_target}, .role = Role::stage}, {}, {}); }

std::vector<std::string_view> SceneBuilder::targets() const {
    std::vector<std::string_view> names;
    names.reserve(on_stage_.size());
    for (const auto& [target, actor_state] : on_stage_) names.emplace_back(target);
    return names;
}

void SceneBuilder::enter(Actor actor, const Properties& state, const Tween& exit) {
    assert(!has(actor.target));
    const auto index = static_cast<std::uint32_t>(scene_.actors.size());
    on_stage_.emplace(actor.target, ActorState{index, exit, state, Tweener{state}, now_});
    scene_.actors.push_back(std::move(actor));
    record({now_, ActionKind::enter, index, state, {}, line_});
}

SceneBuilder::ActorState& SceneBuilder::find(std::string_view target) {
    assert(has(target));
    ActorState& actor_state = on_stage_.find(target)->second;
    actor_state.tweener.advance(now_ - std::exchange(actor_state.clock, now_));
    std::erase_if(actor_state.running_tweens, [&](const RunningTween& run) {
        if (run.end <= now_) extend_duration(run.end);
        return run.end <= now_;
    });
    return actor_state;
}

std::size_t SceneBuilder::running(std::string_view target) { return find(target).running_tweens.size(); }

void SceneBuilder::interrupt(ActorState& actor_state) {
    // Oldest first, so that the newest decides a shared property.
    Properties left = actor_state.tweener.properties();
    for (const RunningTween& run : actor_state.running_tweens) {
        copy_animated(run.tween, run.keep ? actor_state.tweener.properties() : run.last, left);
    }
    for (const RunningTween& run : actor_state.running_tweens) {
        if (run.keep) copy_animated(run.tween, left, actor_state.recorded);
    }
    actor_state.running_tweens.clear();
    actor_state.tweener = Tweener{left};
}

void SceneBuilder::animate(std::string_view target, const Tween& tween, const StartOptions& start_options) {
    ActorState& actor_state = find(target);
    if (!start_options.parallel && (start_options.reset || !actor_state.running_tweens.empty())) {
        interrupt(actor_state);
        if (start_options.reset) actor_state.tweener.set_properties(actor_state.recorded = {});
        record({now_, ActionKind::set, actor_state.actor, actor_state.tweener.properties(), {}, line_});
    }

    const Properties base = start_options.from_defaults ? Properties{} : actor_state.recorded;
    const Properties last = tween.sample(base, tween.duration());
    copy_animated(tween, last, actor_state.recorded);
    actor_state.tweener.start(tween, {.base = base, .others = Others::keep});
    actor_state.running_tweens.push_back({tween, last, now_ + tween.duration(), start_options.keep});
    record({now_, ActionKind::animate, actor_state.actor, base, tween, line_});
}

Flicks SceneBuilder::remove(std::string_view target, const std::optional<Tween>& exit) {
    const auto leaving = on_stage_.find(target);
    const Tween tween = exit.value_or(leaving->second.exit);
    animate(target, tween, {});
    const Flicks end = now_ + tween.duration();
    record({.at = end, .kind = ActionKind::leave, .actor = leaving->second.actor, .line = line_});
    extend_duration(end);
    on_stage_.erase(leaving);
    return tween.duration();
}

Scene SceneBuilder::finish() && {
    // Interrupted animations are not counted: whatever interrupted one ends later.
    for (const auto& [target, actor_state] : on_stage_) {
        for (const RunningTween& run : actor_state.running_tweens) extend_duration(run.end);
    }
    for (const auto& [at, action] : actions_) scene_.actions.push_back(action);
    return std::move(scene_);
}

}  // namespace kineo::detail::webgal

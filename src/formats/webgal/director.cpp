#include "formats/webgal/director.hpp"

#include <cassert>
#include <utility>

namespace kineo::webgal {
namespace {

void copy_written(const Tween& tween, const Properties& from, Properties& to) {
    for (const Property property : tween.properties()) to[property] = from[property];
}

}  // namespace

Director::Director() { enter({.target = std::string{stage_target}, .role = Role::stage}, {}, {}); }

std::vector<std::string_view> Director::targets() const {
    std::vector<std::string_view> names;
    names.reserve(on_stage_.size());
    for (const auto& [target, understudy] : on_stage_) names.emplace_back(target);
    return names;
}

void Director::enter(Actor actor, const Properties& state, const Tween& exit) {
    assert(!has(actor.target));
    const auto index = static_cast<std::uint32_t>(scene_.actors.size());
    on_stage_.emplace(actor.target, Understudy{index, exit, state, Tweener{state}, now_});
    scene_.actors.push_back(std::move(actor));
    record({now_, Verb::enter, index, state, {}, line_});
}

Director::Understudy& Director::find(std::string_view target) {
    assert(has(target));
    Understudy& understudy = on_stage_.find(target)->second;
    understudy.seen.advance(now_ - std::exchange(understudy.clock, now_));
    std::erase_if(understudy.runs, [&](const Run& run) {
        if (run.end <= now_) note_end(run.end);
        return run.end <= now_;
    });
    return understudy;
}

std::size_t Director::running(std::string_view target) { return find(target).runs.size(); }

void Director::cut_short(Understudy& understudy) {
    // Oldest first, so that the newest decides a shared property.
    Properties left = understudy.seen.properties();
    for (const Run& run : understudy.runs) {
        copy_written(run.tween, run.keep ? understudy.seen.properties() : run.last, left);
    }
    for (const Run& run : understudy.runs) {
        if (run.keep) copy_written(run.tween, left, understudy.recorded);
    }
    understudy.runs.clear();
    understudy.seen = Tweener{left};
}

void Director::animate(std::string_view target, const Tween& tween, const Manner& manner) {
    Understudy& understudy = find(target);
    if (!manner.parallel && (manner.reset || !understudy.runs.empty())) {
        cut_short(understudy);
        if (manner.reset) understudy.seen.set_properties(understudy.recorded = {});
        record({now_, Verb::set, understudy.actor, understudy.seen.properties(), {}, line_});
    }

    const Properties base = manner.from_defaults ? Properties{} : understudy.recorded;
    const Properties last = tween.sample(base, tween.duration());
    copy_written(tween, last, understudy.recorded);
    understudy.seen.start(tween, {.base = base, .others = Others::keep});
    understudy.runs.push_back({tween, last, now_ + tween.duration(), manner.keep});
    record({now_, Verb::animate, understudy.actor, base, tween, line_});
}

Flicks Director::dismiss(std::string_view target, const std::optional<Tween>& exit) {
    const auto leaving = on_stage_.find(target);
    const Tween tween = exit.value_or(leaving->second.exit);
    animate(target, tween, {});
    const Flicks end = now_ + tween.duration();
    record({.at = end, .verb = Verb::leave, .actor = leaving->second.actor, .line = line_});
    note_end(end);
    on_stage_.erase(leaving);
    return tween.duration();
}

Scene Director::finish() && {
    // One that was cut short needs no counting: that which cut it ends no sooner.
    for (const auto& [target, understudy] : on_stage_) {
        for (const Run& run : understudy.runs) note_end(run.end);
    }
    for (const auto& [at, action] : actions_) scene_.actions.push_back(action);
    return std::move(scene_);
}

}  // namespace kineo::webgal

#include "play/tween_rules.hpp"

#include "play/tween_clock.hpp"
#include "play/tween_data.hpp"

namespace kineo::detail {
namespace {

std::int32_t forward_speed(double speed) { return std::max(to_millionths(speed), 0); }

auto find(TweenRuns& runs, TweenId id) { return std::ranges::find(runs.list, id, &TweenRun::id); }

void write_end(const TweenRun& run, Properties& properties) {
    const TweenData& tween = TweenData::of(run.tween);
    tween.write(run.bases, run.clock.ping_pong ? Flicks{} : tween.duration, properties);
}

struct Ending {
    std::size_t run = 0;
    std::int64_t at = never;
};

/// Of runs that end together, the oldest.
Ending first_ending(const TweenRuns& runs, std::int64_t wall) {
    Ending first;
    for (std::size_t i = 0; i < runs.list.size(); ++i) {
        TweenClock clock = runs.list[i].clock;
        const std::int64_t at = tick(clock, runs.list[i].tween.duration(), wall);
        if (at < first.at) first = {i, at};
    }
    return first;
}

}  // namespace

void show(const TweenRuns& runs, Properties& properties) {
    for (const TweenRun& run : runs.list) {
        const TweenData& tween = TweenData::of(run.tween);
        tween.write(run.bases, tween_time(run.clock, tween.duration), properties);
    }
}

TweenId start(TweenRuns& runs, Properties& properties, const Tween& tween, const TweenOptions& options) {
    if (options.others == Others::finish) finish_all(runs, properties);
    if (options.others == Others::cancel) runs.list.clear();

    do {
        runs.last_id = TweenId{static_cast<std::uint32_t>(runs.last_id) + 1};
    } while (runs.last_id == TweenId::none || find(runs, runs.last_id) != runs.list.end());

    TweenClock clock{.speed = forward_speed(options.speed), .passes = options.repeat, .ping_pong = options.ping_pong};
    if (!options.loop && options.repeat == 0) clock.passes = 1;
    move_to(clock, tween.duration(), {std::max<std::int64_t>(options.offset.flicks().count(), 0)});

    std::vector<float> bases(tween.properties().size());
    TweenData::of(tween).read_bases(options.base.value_or(properties), bases);
    runs.list.push_back({tween, std::move(bases), clock, runs.last_id});
    show(runs, properties);
    return runs.last_id;
}

bool cancel(TweenRuns& runs, Properties& properties, TweenId run) {
    const auto found = find(runs, run);
    if (found == runs.list.end()) return false;
    runs.list.erase(found);
    show(runs, properties);
    return true;
}

bool finish(TweenRuns& runs, Properties& properties, TweenId run) {
    if (const auto found = find(runs, run); found != runs.list.end()) write_end(*found, properties);
    return cancel(runs, properties, run);
}

bool set_speed(TweenRuns& runs, TweenId run, double speed) {
    const auto found = find(runs, run);
    if (found == runs.list.end()) return false;
    found->clock.speed = forward_speed(speed);
    return true;
}

void write_ends(const TweenRuns& runs, Properties& properties) {
    for (const TweenRun& run : runs.list) write_end(run, properties);
}

void finish_all(TweenRuns& runs, Properties& properties) {
    write_ends(runs, properties);
    runs.list.clear();
}

void advance(TweenRuns& runs, Properties& properties, Flicks dt, std::vector<Event>* events) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    // In the order that they end, so that one long step leaves what many short ones would.
    for (Ending ending = first_ending(runs, wall); ending.at != never; ending = first_ending(runs, wall)) {
        const auto run = runs.list.begin() + static_cast<std::ptrdiff_t>(ending.run);
        write_end(*run, properties);
        if (events != nullptr) {
            events->push_back({.kind = EventKind::tween_finished, .at = Flicks{ending.at}, .tween = run->id});
        }
        runs.list.erase(run);
    }
    for (TweenRun& run : runs.list) tick(run.clock, run.tween.duration(), wall);
    show(runs, properties);
}

}  // namespace kineo::detail

#include "tween/tween_playback.hpp"

#include <array>
#include <utility>

#include "tween/tween_clock.hpp"
#include "tween/tween_data.hpp"

namespace kineo::detail {
namespace {

std::int32_t forward_speed(double speed) { return std::max(to_millionths(speed), 0); }

void write_end(const TweenRun& run, PropertySet wanted, Properties& properties) {
    const TweenData& tween = TweenData::of(run.tween);
    tween.write(run.starts, run.clock.ping_pong ? Flicks{} : tween.duration, /*from_origin=*/false, wanted, properties);
}

/// Where the runs would leave `wanted`. For an endless loop, that is its base.
void write_destinations(const TweenRuns& runs, PropertySet wanted, Properties& properties) {
    runs.for_each_owner([&](const TweenRun& run, PropertySet owned) {
        owned &= wanted;
        if (run.clock.passes != 0) return write_end(run, owned, properties);
        const std::span<const Property> tracks = run.tween.properties();
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            if (owned[static_cast<std::size_t>(tracks[i])]) properties[tracks[i]] = run.starts[i].base;
        }
    });
}

void update_time_to_end(TweenRuns& runs, const TweenRun& run) {
    runs.time_to_end = std::min(runs.time_to_end, time_to_end(run.clock, run.tween.duration()));
}

void update_speed(TweenRuns& runs, TweenRun& run) {
    const std::int64_t speed = (std::int64_t{run.speed} * runs.time_scale + unit_speed / 2) / unit_speed;
    run.clock.speed = static_cast<std::int32_t>(std::min<std::int64_t>(speed, fastest_speed));
    update_time_to_end(runs, run);
}

/// The last run to end sets a property, so that one long step gives the same result as many short ones.
void tick_and_end(TweenRuns& runs, Properties& properties, std::int64_t wall, std::vector<Event>* events) {
    std::array<std::int64_t, property_count> last_ends{};
    const std::ptrdiff_t earlier_events = events != nullptr ? std::ssize(*events) : 0;
    runs.time_to_end = never;
    runs.remove_if([&](TweenRun& run) {
        const std::int64_t at = tick(run.clock, run.tween.duration(), wall);
        if (at == never) {
            update_time_to_end(runs, run);
            return false;
        }
        PropertySet left;
        for (const Property property : run.tween.properties()) {
            const auto id = static_cast<std::size_t>(property);
            left[id] = run.written[id] && at >= last_ends[id];
            if (left[id]) last_ends[id] = at;
        }
        write_end(run, left, properties);
        if (events != nullptr)
            events->push_back({.kind = EventKind::tween_finished, .at = Flicks{at}, .tween = run.id});
        return true;
    });
    if (events == nullptr) return;
    std::ranges::sort(events->begin() + earlier_events, events->end(), {},
                      [](const Event& event) { return std::pair{event.at, event.tween}; });
}

}  // namespace

void write_current(const TweenRuns& runs, Properties& properties) {
    runs.for_each_owner([&](const TweenRun& run, PropertySet owned) {
        const TweenData& tween = TweenData::of(run.tween);
        tween.write(run.starts, tween_time(run.clock, tween.duration), is_first_forward_pass(run.clock, tween.duration),
                    owned, properties);
    });
}

void add_run(TweenRuns& runs, TweenRun run) {
    update_speed(runs, run);
    runs.add(std::move(run));
}

void tick(TweenRuns& runs, std::int64_t wall) {
    if (wall == 0) return;
    runs.for_each([&](TweenRun& run) { tick(run.clock, run.tween.duration(), wall); });
    if (runs.time_to_end != never) runs.time_to_end -= std::min(wall, runs.time_to_end);
}

TweenId start(TweenRuns& runs, Properties& properties, const Tween& tween, const TweenOptions& options) {
    const TweenData& data = TweenData::of(tween);
    if (options.others == Others::finish) finish_all(runs, properties);
    if (options.others == Others::cancel) runs.clear();
    Properties base = properties;
    if (options.others == Others::overwrite) {
        write_destinations(runs, data.written, base);
        runs.release(data.written);
    }
    std::vector<TrackStart> starts(data.properties.size());
    data.read_starts(options.base.value_or(base), options.base.value_or(properties), starts);

    do {
        runs.last_id = TweenId{static_cast<std::uint32_t>(runs.last_id) + 1};
    } while (runs.last_id == TweenId::none || runs.contains(runs.last_id));

    TweenClock clock{.passes = options.repeat,
                     .ping_pong = options.ping_pong,
                     .first_pass = true};
    if (!options.loop && options.repeat == 0) clock.passes = 1;
    move_to(clock, data.duration, {std::max<std::int64_t>(options.offset.flicks().count(), 0)});

    add_run(runs, {tween, std::move(starts), data.written, clock, runs.last_id, forward_speed(options.speed)});
    write_current(runs, properties);
    return runs.last_id;
}

bool cancel(TweenRuns& runs, Properties& properties, TweenId run) {
    if (!runs.remove(run)) return false;
    write_current(runs, properties);
    return true;
}

bool finish(TweenRuns& runs, Properties& properties, TweenId run) {
    if (const TweenRun* found = runs.find(run)) write_end(*found, found->written, properties);
    return cancel(runs, properties, run);
}

bool set_speed(TweenRuns& runs, TweenId run, double speed) {
    TweenRun* found = runs.find(run);
    if (found == nullptr) return false;
    found->speed = forward_speed(speed);
    update_speed(runs, *found);
    return true;
}

void set_time_scale(TweenRuns& runs, std::int32_t scale) {
    runs.time_scale = scale;
    runs.time_to_end = never;
    runs.for_each([&](TweenRun& run) { update_speed(runs, run); });
}

void write_ends(const TweenRuns& runs, Properties& properties) {
    runs.for_each_owner([&](const TweenRun& run, PropertySet owned) { write_end(run, owned, properties); });
}

void finish_all(TweenRuns& runs, Properties& properties) {
    write_ends(runs, properties);
    runs.clear();
}

void advance(TweenRuns& runs, Properties& properties, Flicks dt, std::vector<Event>* events) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    if (wall < runs.time_to_end) {
        tick(runs, wall);
    } else {
        tick_and_end(runs, properties, wall, events);
    }
    write_current(runs, properties);
}

}  // namespace kineo::detail

#include "tween/tween_playback.hpp"

#include <array>
#include <utility>

#include "model/longest_time.hpp"
#include "model/sort.hpp"
#include "tween/tween_clock.hpp"
#include "tween/tween_data.hpp"

namespace kineo::detail {
namespace {

std::int32_t forward_speed(double speed) { return std::max(to_millionths(speed), 0); }

void write_bases(const TweenRun& run, PropertySet wanted, TweenValues& values) {
    if (wanted.none()) return;
    const std::span<const Property> tracks = run.tween.properties();
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        if (wanted[static_cast<std::size_t>(tracks[i])]) values[tracks[i]] = run.starts[i].base;
    }
}

void write_end(const TweenRun& run, PropertySet wanted, TweenValues& values) {
    const TweenData& tween = TweenData::of(run.tween);
    tween.write(run.starts, run.clock.ping_pong ? Flicks{} : tween.duration, /*from_origin=*/false, wanted, values);
    write_bases(run, wanted & temporary_extras, values);
}

/// Where the runs would leave `wanted`. For an endless loop, that is its base.
void write_destinations(const TweenRuns& runs, PropertySet wanted, TweenValues& values) {
    runs.for_each_owner([&](const TweenRun& run, PropertySet owned) {
        run.clock.passes != 0 ? write_end(run, owned & wanted, values) : write_bases(run, owned & wanted, values);
    });
}

TweenClock first_clock(const TweenOptions& options, Flicks duration) {
    TweenClock clock{.passes = options.repeat, .ping_pong = options.ping_pong, .first_pass = true};
    if (options.repeat == 0 && (!options.loop || duration == Flicks{})) clock.passes = 1;
    const Flicks delay = std::clamp(options.delay.flicks(), Flicks{}, longest_time);
    move_to(clock, duration, {(std::max(options.offset.flicks(), Flicks{}) - delay).count()});
    return clock;
}

void report_end(const TweenRun& run, Flicks at, const TweenEvents& events) {
    const std::string_view tag = TweenData::of(run.tween).tag;
    if (!tag.empty()) events.tagged->push_back(run.tween);
    events.fired->push_back({.kind = EventKind::tween_finished, .at = at, .name = tag, .tween = run.id});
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
void tick_and_end(TweenRuns& runs, TweenValues& values, std::int64_t wall, const TweenEvents* events) {
    std::array<std::int64_t, value_count> last_ends{};
    const std::ptrdiff_t earlier_events = events != nullptr ? std::ssize(*events->fired) : 0;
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
        write_end(run, left, values);
        if (events != nullptr) report_end(run, Flicks{at}, *events);
        return true;
    });
    if (events == nullptr) return;
    sort_range(std::span{*events->fired}.subspan(earlier_events), {},
               [](const Event& event) { return std::pair{event.at, event.tween}; });
}

}  // namespace

void write_current(const TweenRuns& runs, TweenValues& values) {
    runs.for_each_owner([&](const TweenRun& run, PropertySet owned) {
        const TweenData& tween = TweenData::of(run.tween);
        tween.write(run.starts, tween_time(run.clock, tween.duration), is_first_forward_pass(run.clock, tween.duration),
                    owned, values);
        if (run.clock.time < 0) write_bases(run, owned & temporary_extras, values);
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

TweenId start(TweenRuns& runs, TweenValues& values, const Tween& tween, const TweenOptions& options) {
    const TweenData& data = TweenData::of(tween);
    if (options.others == Others::finish) finish_all(runs, values);
    if (options.others == Others::cancel) cancel_all(runs, values);
    TweenValues base = values;
    TweenValues origin = values;
    if (options.others == Others::overwrite) {
        write_destinations(runs, data.written, base);
        runs.release(data.written);
    }
    if (options.base) base.properties = origin.properties = *options.base;
    std::vector<TrackStart> starts(data.properties.size());
    data.read_starts(base, origin, starts);

    do {
        runs.last_id = TweenId{static_cast<std::uint32_t>(runs.last_id) + 1};
    } while (runs.last_id == TweenId::none || runs.contains(runs.last_id));

    const TweenClock clock = first_clock(options, data.duration);
    add_run(runs, {tween, std::move(starts), data.written, clock, runs.last_id, forward_speed(options.speed)});
    write_current(runs, values);
    return runs.last_id;
}

bool cancel(TweenRuns& runs, TweenValues& values, TweenId run) {
    const TweenRun* found = runs.find(run);
    if (found == nullptr) return false;
    write_bases(*found, found->written & temporary_extras, values);
    runs.remove(run);
    write_current(runs, values);
    return true;
}

bool finish(TweenRuns& runs, TweenValues& values, TweenId run) {
    if (const TweenRun* found = runs.find(run)) write_end(*found, found->written, values);
    return cancel(runs, values, run);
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

void write_ends(const TweenRuns& runs, TweenValues& values) {
    runs.for_each_owner([&](const TweenRun& run, PropertySet owned) { write_end(run, owned, values); });
}

void cancel_all(TweenRuns& runs, TweenValues& values) {
    write_destinations(runs, temporary_extras, values);
    runs.clear();
}

void set_properties(TweenRuns& runs, TweenValues& values, const Properties& properties) {
    Properties unshaken = properties;
    // A value that was read and is set again must not take its shake in for good.
    for (std::size_t id = 0; id < shake_count; ++id) {
        const auto property = static_cast<Property>(id);
        if (properties[property] == values.shown(property)) unshaken[property] = values.properties[property];
    }
    values.properties = unshaken;
    write_current(runs, values);
}

void replace(TweenRuns& runs, TweenValues& values, const TweenRuns& new_runs, const Properties& properties) {
    cancel_all(runs, values);
    const std::int32_t time_scale = runs.time_scale;
    runs = new_runs;
    set_time_scale(runs, time_scale);
    values.properties = properties;
    write_current(runs, values);
}

void finish_all(TweenRuns& runs, TweenValues& values) {
    write_ends(runs, values);
    runs.clear();
}

void advance(TweenRuns& runs, TweenValues& values, Flicks dt, const TweenEvents* events) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    if (wall < runs.time_to_end) {
        tick(runs, wall);
    } else {
        tick_and_end(runs, values, wall, events);
    }
    write_current(runs, values);
}

}  // namespace kineo::detail

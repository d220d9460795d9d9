#pragma once

#include <vector>

#include "kineo/tween/tweener.hpp"

// The tween functions that Tweener and World share. Each does what the Tweener method of its name documents, and keeps
// `values` up to date with the runs.
namespace kineo::detail {

/// Where a step appends its events.
struct TweenEvents {
    std::vector<Event>* fired = nullptr;
    std::vector<Tween>* tagged = nullptr;  ///< The tweens whose tags they point to.
};

/// Writes each property from the newest run that has it.
void write_current(const TweenRuns& runs, TweenValues& values);

/// Adds a run without writing its properties.
void add_run(TweenRuns& runs, TweenRun run);
/// Advances the clocks without writing properties. No run may end within `wall`.
void tick(TweenRuns& runs, std::int64_t wall);

TweenId start(TweenRuns& runs, TweenValues& values, const Tween& tween, const TweenOptions& options);
bool cancel(TweenRuns& runs, TweenValues& values, TweenId run);
bool finish(TweenRuns& runs, TweenValues& values, TweenId run);
bool set_speed(TweenRuns& runs, TweenId run, double speed);
/// Scales the speed of every run, present and future. `scale` is in millionths, and not negative.
void set_time_scale(TweenRuns& runs, std::int32_t scale);
void write_ends(const TweenRuns& runs, TweenValues& values);
void cancel_all(TweenRuns& runs, TweenValues& values);
void set_properties(TweenRuns& runs, TweenValues& values, const Properties& properties);
/// Takes another target's runs and properties, but keeps its own time scale.
void replace(TweenRuns& runs, TweenValues& values, const TweenRuns& new_runs, const Properties& properties);
void finish_all(TweenRuns& runs, TweenValues& values);
/// `events` may be null.
void advance(TweenRuns& runs, TweenValues& values, Flicks dt, const TweenEvents* events);

}  // namespace kineo::detail

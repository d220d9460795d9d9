#pragma once

#include <vector>

#include "kineo/tween/tweener.hpp"

// The tween functions that Tweener and World share. Each does what the Tweener method of its name documents, and keeps
// `properties` up to date with the runs.
namespace kineo::detail {

/// Writes each property from the newest run that has it.
void write_current(const TweenRuns& runs, Properties& properties);

/// Adds a run without writing its properties.
void add_run(TweenRuns& runs, TweenRun run);
/// Advances the clocks without writing properties. No run may end within `wall`.
void tick(TweenRuns& runs, std::int64_t wall);

TweenId start(TweenRuns& runs, Properties& properties, const Tween& tween, const TweenOptions& options);
bool cancel(TweenRuns& runs, Properties& properties, TweenId run);
bool finish(TweenRuns& runs, Properties& properties, TweenId run);
bool set_speed(TweenRuns& runs, TweenId run, double speed);
/// Scales the speed of every run, present and future. `scale` is in millionths, and not negative.
void set_time_scale(TweenRuns& runs, std::int32_t scale);
void write_ends(const TweenRuns& runs, Properties& properties);
void finish_all(TweenRuns& runs, Properties& properties);
/// Appends to `events`, unless it is null.
void advance(TweenRuns& runs, Properties& properties, Flicks dt, std::vector<Event>* events);

}  // namespace kineo::detail

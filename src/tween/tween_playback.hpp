#pragma once

#include <vector>

#include "kineo/tween/tweener.hpp"

// The rules of running tweens on a target, which a Tweener and a World share; see `Tweener` for what each does.
// Each takes and leaves properties that show every run at its present time.
namespace kineo::detail {

/// Writes each property from the newest run that has it.
void write_current(const TweenRuns& runs, Properties& properties);

/// Takes in a run as it is. It does not show until `show`.
void add_run(TweenRuns& runs, TweenRun run);
/// Moves the clocks on by a wall time within which no run ends. That does not show until `show` either.
void tick(TweenRuns& runs, std::int64_t wall);

TweenId start(TweenRuns& runs, Properties& properties, const Tween& tween, const TweenOptions& options);
bool cancel(TweenRuns& runs, Properties& properties, TweenId run);
bool finish(TweenRuns& runs, Properties& properties, TweenId run);
bool set_speed(TweenRuns& runs, TweenId run, double speed);
void write_ends(const TweenRuns& runs, Properties& properties);
void finish_all(TweenRuns& runs, Properties& properties);
/// Appends to `events`, unless it is null.
void advance(TweenRuns& runs, Properties& properties, Flicks dt, std::vector<Event>* events);

}  // namespace kineo::detail

#include "formats/animate/rig.hpp"

#include <algorithm>

namespace kineo::detail::animate {

Tick Playback::tick_in_any_mode(Tick age, Tick length) const {
    const std::int64_t ticks = length;
    const auto wrap = [ticks](std::int64_t at) {
        const std::int64_t rest = at % ticks;
        return static_cast<Tick>(rest < 0 ? rest + ticks : rest);
    };
    const auto hold = [ticks](std::int64_t at) {
        return static_cast<Tick>(std::clamp<std::int64_t>(at, 0, ticks - 1));
    };
    const std::int64_t steps = age;

    if (loop == Loop::single_frame) return wrap(first);
    if (loop == Loop::loop_reverse) return wrap(first - steps);
    if (loop == Loop::once_reverse) return hold(hold(first) - steps);
    if (last < 0) return loop == Loop::loop ? wrap(first + steps) : hold(first + steps);

    // With a last frame before the first, the run goes through the end of the timeline.
    const std::int64_t from = loop == Loop::loop ? wrap(first) : hold(first);
    const std::int64_t run = std::int64_t{wrap(hold(last) - from)} + 1;
    return wrap(from + (loop == Loop::loop ? steps % run : std::min(steps, run - 1)));
}

}  // namespace kineo::detail::animate

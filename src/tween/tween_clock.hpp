#pragma once

#include "kineo/tween/tween_runs.hpp"
#include "model/position.hpp"

// Functions on a run's clock. `duration` is its tween's. A finished clock stays at the end of its last pass.
namespace kineo::detail {

[[nodiscard]] constexpr std::int64_t pass_length(const TweenClock& clock, Flicks duration) {
    return duration.count() * (clock.ping_pong ? 2 : 1);
}

/// The time at which the tween is sampled.
[[nodiscard]] constexpr Flicks tween_time(const TweenClock& clock, Flicks duration) {
    return Flicks{std::max<std::int64_t>(std::min(clock.time, 2 * duration.count() - clock.time), 0)};
}

/// Whether the run is in its first pass, and not on a ping-pong's way back.
[[nodiscard]] constexpr bool is_first_forward_pass(const TweenClock& clock, Flicks duration) {
    return clock.first_pass && clock.time < duration.count();
}

/// The wall time until the run ends, or `never`. For a run of very many passes it is a lower bound.
[[nodiscard]] constexpr std::int64_t time_to_end(const TweenClock& clock, Flicks duration) {
    if (clock.passes == 0) return never;
    const std::int64_t passes = std::min<std::int64_t>(clock.passes, 1024);  // More could overflow.
    return Position{clock.time, clock.remainder}.up_to(passes * pass_length(clock, duration)).wall_time(clock.speed);
}

constexpr void move_to_end(TweenClock& clock, Flicks duration) {
    clock.time = pass_length(clock, duration);
    clock.remainder = 0;
    clock.passes = 1;
}

/// Moves to `to`, which is counted from the start of the current pass. False if the run ends on the way.
constexpr bool move_to(TweenClock& clock, Flicks duration, Position to) {
    const std::int64_t pass = pass_length(clock, duration);
    if (clock.passes == 0 && to.time < 2 * pass) {
        // Without a branch, since a World cannot predict which of its loops wrap.
        const bool wraps = to.time >= pass;
        clock.first_pass &= !wraps;
        to.time -= pass & -std::int64_t{wraps};
    } else if (to.time >= pass) {
        clock.first_pass = false;
        if (pass == 0 || (clock.passes != 0 && to.time / pass >= clock.passes)) {
            move_to_end(clock, duration);
            return false;
        }
        if (clock.passes != 0) clock.passes = static_cast<std::uint16_t>(clock.passes - to.time / pass);
        to.time %= pass;
    }
    clock.time = to.time;
    clock.remainder = to.remainder;
    return true;
}

/// Returns how far into `wall` the run ended, or `never`. `wall` is not negative.
constexpr std::int64_t tick(TweenClock& clock, Flicks duration, std::int64_t wall) {
    std::int64_t spent = 0;
    do {
        const std::int64_t step = std::min(wall - spent, longest_move);
        const Position from{clock.time, clock.remainder};
        const std::int64_t passes = clock.passes;
        if (!move_to(clock, duration, from.after(step, clock.speed))) {
            return spent + from.up_to(passes * pass_length(clock, duration)).wall_time(clock.speed);
        }
        spent += step;
    } while (spent < wall);
    return never;
}

}  // namespace kineo::detail

#pragma once

#include "play/timeline.hpp"

namespace kineo::detail {

/// The way that one clip goes in one step.
struct Leg {
    Timeline line;  ///< Of the pass that it starts in.
    Position from;
    std::int64_t speed = 0;  ///< The size of the rate.
    std::int64_t wraps = 0;
    Position to{};  ///< In the pass that it ends in.
    bool ends_clip = false;
};

[[nodiscard]] inline Leg forward_leg(const Timeline& line, Position from, std::int64_t wall, std::int64_t speed) {
    Leg leg{line, from, speed};
    if (line.lap() > 0) leg.to = from.after(wall, speed);
    if (line.lap() > 0 && leg.to.time >= line.lap()) {
        leg.wraps = std::min(leg.to.time / line.lap(), line.wraps_left());
        leg.to.time -= leg.wraps * line.lap();
    }
    const Timeline last = line.after_wraps(leg.wraps);
    leg.ends_clip = last.on_last_pass() && leg.to.time >= last.length();
    if (leg.ends_clip) leg.to = {last.length(), 0};
    return leg;
}

[[nodiscard]] inline Leg backward_leg(const Timeline& line, Position from, std::int64_t wall, std::int64_t speed) {
    Leg leg{line, from, speed};
    if (line.lap() > 0) leg.to = from.after(wall, -speed);
    if (leg.to.time < 0) {
        leg.wraps = std::min(ceil_div(-leg.to.time, line.lap()), line.wraps_left());
        leg.to.time += leg.wraps * line.lap();
    }
    leg.ends_clip = leg.wraps == line.wraps_left() && (leg.to.time < 0 || (leg.to.time == 0 && leg.to.remainder == 0));
    if (leg.ends_clip) leg.to = {};
    return leg;
}

[[nodiscard]] inline Leg leg_of(const Timeline& line, Position from, std::int64_t wall, std::int64_t speed,
                                bool backward) {
    // A frozen clip reaches nothing, not even an end that it stands on.
    if (speed == 0 && line.lap() > 0) return {.line = line, .from = from, .to = from};
    return backward ? backward_leg(line, from, wall, speed) : forward_leg(line, from, wall, speed);
}

}  // namespace kineo::detail

#pragma once

#include "play/timeline.hpp"

namespace kineo::detail {

/// How the playhead moves through one clip in one step.
struct ClipMove {
    Timeline timeline;  ///< Of the pass that it starts in.
    Position from;
    std::int64_t speed = 0;  ///< The rate, without its sign.
    std::int64_t wraps = 0;
    Position to{};  ///< In the pass that it ends in.
    bool ends_clip = false;
};

[[nodiscard]] inline ClipMove forward_move(const Timeline& timeline, Position from, std::int64_t wall,
                                           std::int64_t speed) {
    ClipMove move{timeline, from, speed};
    if (timeline.cycle_length() > 0) move.to = from.after(wall, speed);
    if (timeline.cycle_length() > 0 && move.to.time >= timeline.cycle_length()) {
        move.wraps = std::min(move.to.time / timeline.cycle_length(), timeline.wraps_left());
        move.to.time -= move.wraps * timeline.cycle_length();
    }
    const Timeline last = timeline.after_wraps(move.wraps);
    move.ends_clip = last.on_last_pass() && move.to.time >= last.length();
    if (move.ends_clip) move.to = {last.length(), 0};
    return move;
}

[[nodiscard]] inline ClipMove backward_move(const Timeline& timeline, Position from, std::int64_t wall,
                                            std::int64_t speed) {
    ClipMove move{timeline, from, speed};
    if (timeline.cycle_length() > 0) move.to = from.after(wall, -speed);
    if (move.to.time < 0) {
        move.wraps = std::min(ceil_div(-move.to.time, timeline.cycle_length()), timeline.wraps_left());
        move.to.time += move.wraps * timeline.cycle_length();
    }
    move.ends_clip =
        move.wraps == timeline.wraps_left() && (move.to.time < 0 || (move.to.time == 0 && move.to.remainder == 0));
    if (move.ends_clip) move.to = {};
    return move;
}

[[nodiscard]] inline ClipMove clip_move(const Timeline& timeline, Position from, std::int64_t wall, std::int64_t speed,
                                        bool backward) {
    // At speed 0 a clip never ends, even if it is exactly at its end.
    if (speed == 0 && timeline.cycle_length() > 0) return {.timeline = timeline, .from = from, .to = from};
    return backward ? backward_move(timeline, from, wall, speed) : forward_move(timeline, from, wall, speed);
}

}  // namespace kineo::detail

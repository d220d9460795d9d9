#pragma once

#include <algorithm>
#include <cstdint>

#include "skeleton/track.hpp"

namespace kineo::detail {

/// How a playhead moves through its clip in some wall time.
struct PlayheadMove {
    /// `most_wall` is at most `longest_move`.
    PlayheadMove(const TrackReader& reader, const ClipPlayback& clip, std::int64_t most_wall)
        : duration{reader.duration(clip)},
          rate{reader.rate(clip)},
          backward{reader.runs_backward(clip)},
          from{clip.time, clip.remainder},
          to{from},
          wall{most_wall} {
        const std::int64_t wraps_left = reader.wraps_left(clip);
        if (duration == 0) {
            ends = wraps_left == 0;
        } else if (rate > 0) {
            to = from.after(wall, backward ? -rate : rate);
            if (to.time < 0 || to.time >= duration) wrap(wraps_left);
            const bool at_start = to.time < 0 || (to.time == 0 && to.remainder == 0);
            ends = wraps == wraps_left && (backward ? at_start : to.time >= duration);
        }
        if (!ends) return;
        to = {backward ? 0 : duration, 0};
        wall =
            std::min(wall, backward ? from.down_to(-wraps * duration).wall_time(rate) : wall_time_to(wraps, duration));
    }

    /// Going forwards, the wall time at which a time in a later pass is reached.
    [[nodiscard]] std::int64_t wall_time_to(std::int64_t pass, std::int64_t time) const {
        return from.up_to(pass * duration + time).wall_time(rate);
    }

    /// The wall time at which a pass, counted from the current one, wraps.
    [[nodiscard]] std::int64_t wall_time_of_wrap(std::int64_t pass) const {
        return backward ? from.down_past(-pass * duration).wall_time(rate) : wall_time_to(pass, duration);
    }

    void apply_to(ClipPlayback& clip) const {
        clip.time = to.time;
        clip.remainder = to.remainder;
        clip.cycles = ends ? std::max<std::int64_t>(clip.passes, 1) : std::min(clip.cycles + wraps, most_cycles);
        clip.finished = ends;
        clip.unstarted = clip.changed = false;
    }

    std::int64_t duration;
    std::int64_t rate;
    bool backward;
    Position from;
    Position to;        ///< In the pass that it ends in.
    std::int64_t wall;  ///< Cut short, to a whole flick, if the clip ends.
    std::int64_t wraps = 0;
    bool ends = false;

private:
    void wrap(std::int64_t wraps_left) {
        wraps = std::min(backward ? ceil_div(-std::min<std::int64_t>(to.time, 0), duration) : to.time / duration,
                         wraps_left);
        to.time += (backward ? wraps : -wraps) * duration;
    }
};

}  // namespace kineo::detail

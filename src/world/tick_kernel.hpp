#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "model/speed.hpp"
#include "world/columns.hpp"
#include "world/prepared_asset.hpp"

namespace kineo::detail {

/// The wall time of a sprite's next frame change, in flicks from an epoch that moves up as time passes.
using Deadline = std::int32_t;
inline constexpr Deadline no_deadline = std::numeric_limits<Deadline>::max();
/// Neither the time since the epoch nor a wait is ever more, so that their sum fits: 1.5 s.
inline constexpr Deadline horizon = (1 << 30) - 1;

/// The frame that a sprite shows, and what it takes to time the next one exactly with whole-flick deadlines. It works
/// as a line-drawing algorithm does: each period is rounded up, and when the roundings add up to a flick, one is saved.
struct Cursor {
    const Stop* stop = nullptr;
    std::int32_t rate = 0;    ///< Its size: the millionths of a flick of clip time in a flick of wall time.
    Deadline period = 0;      ///< The wall time that a frame as long as this one takes.
    std::int32_t excess = 0;  ///< The clip time by which `period` is too long.
    std::int32_t slack = 0;   ///< The excess that can yet gather before a flick is saved.

    /// False if a frame of this duration outlasts the horizon. `duration` is at most `longest_hop`.
    bool set_pace(Flicks duration) {
        const std::int64_t span = duration.count() * unit_speed;
        const std::int64_t wall = (span + rate - 1) / rate;
        period = static_cast<Deadline>(wall);
        excess = static_cast<std::int32_t>(wall * rate - span);
        return wall <= horizon;
    }
};

inline constexpr std::size_t tick_block = 1024;

/// Moves on each sprite whose deadline has come, among at most `tick_block`. Those that need the rules go in `left`,
/// in order, which has room for a whole block; returns how many they are.
std::size_t hop_due_sprites(std::span<Deadline> deadlines, Cursor* cursors, Deadline now, Row* left);

void move_epoch(std::span<Deadline> deadlines, Deadline by);

}  // namespace kineo::detail

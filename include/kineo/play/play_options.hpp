#pragma once

#include <cstdint>
#include <optional>

namespace kineo {

enum class Direction : std::uint8_t {
    forward,
    backward,   ///< From the end. Fires no authored events and does not take the clip's `next`.
    ping_pong,  ///< A B C B A B C B ...; one pass is there and back, and the last ends on A.
};

/// `loop`, `repeat` and `direction` hold until another clip starts. Given for the clip that is already current, they
/// take effect from where it is.
struct PlayOptions {
    bool restart = false;                  ///< Start again even if the clip is current.
    bool keep_phase = false;               ///< Start as far through the clip as the current one has got.
    std::optional<bool> loop{};            ///< Overrides the clip's own flag.
    std::uint16_t repeat = 0;              ///< Play this many passes, then end. If not 0, it overrides `loop`.
    std::optional<Direction> direction{};  ///< Forward unless given.

    friend bool operator==(const PlayOptions&, const PlayOptions&) = default;
};

}  // namespace kineo

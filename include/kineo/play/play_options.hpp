#pragma once

#include <cstdint>
#include <optional>

#include "kineo/model/time.hpp"

namespace kineo {

/// The order in which a clip's frames play.
enum class Direction : std::uint8_t {
    forward,
    backward,   ///< From the end. Fires no authored events and does not take the clip's `next`.
    ping_pong,  ///< A B C B A B C B ...; one pass is there and back, and the last ends on A.
};

/// How to play a clip. `loop`, `repeat` and `direction` last until another clip starts. If they are given for the
/// current clip, they take effect from its current position.
struct PlayOptions {
    bool restart = false;                  ///< Start again even if the clip is current.
    bool keep_phase = false;               ///< Start at the same fraction of a pass as the current clip is at.
    std::optional<bool> loop{};            ///< Overrides the clip's own flag.
    std::uint16_t repeat = 0;              ///< Play this many passes, then end. If not 0, it overrides `loop`.
    std::optional<Direction> direction{};  ///< Forward unless given.
    /// Flips the sprite left to right, on top of its own `flip_x`. It lasts from clip to clip, until it is given again.
    std::optional<bool> mirrored{};
    Duration fade = Flicks{};  ///< For a skeleton in a `World`: how long the clip takes to fade in. Frames do not fade.

    friend bool operator==(const PlayOptions&, const PlayOptions&) = default;
};

}  // namespace kineo

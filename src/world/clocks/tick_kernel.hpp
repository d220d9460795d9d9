#pragma once

#include <cstddef>
#include <cstdint>

#include "world/clocks/frame_graph.hpp"

namespace kineo::detail {

/// The part of some sprites' playback that every tick touches, as columns.
struct FrameTimers {
    /// The clip time that the frame has left, in millionths of a flick, less one: negative once it is over.
    std::int64_t* countdowns = nullptr;
    const std::uint32_t* rates = nullptr;  ///< What a flick of wall time takes off the countdown.
    const FrameQuads** nodes = nullptr;    ///< Each is a `FrameNode`.
    std::size_t count = 0;
    std::size_t following = 0;  ///< How many more sprites the columns have. Some are prefetched.
};

inline constexpr std::size_t tick_block_size = 1024;

/// Counts down at most `tick_block_size` sprites, and moves each whose frame is over to its next node. Those that are
/// still expired go in `still_expired`, in order, which has room for a whole block; returns how many they are.
std::size_t count_down(const FrameTimers& timers, std::uint32_t flicks, std::uint16_t* still_expired);

}  // namespace kineo::detail

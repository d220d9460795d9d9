#pragma once

#include <cstdint>

#include "kineo/model/time.hpp"

namespace kineo::detail {

/// The way from a frame to the one that follows it. All 0 if that takes the full playback code.
struct FrameLink {
    std::uint32_t next_length = 0;  ///< In flicks.
    std::uint32_t to_next = 0;      ///< What to add to the frame's index, wrapping.
};

/// A `Player`'s fast path, for steps that fire no event and change frame at most once. The player's state is left
/// behind, and is brought up to date on demand. This is in a header so that a loop over players makes no calls.
struct FrameCountdown {
    static constexpr FrameLink no_link{};
    static constexpr std::int64_t millionths_in_flick = 1'000'000;

    const FrameLink* links = &no_link;  ///< One for each of the asset's frames.
    std::int64_t time_left = 0;         ///< To the next frame, in millionths of a flick of clip time.
    std::uint64_t unapplied_time = 0;   ///< The flicks of wall time that the state is behind.
    std::uint32_t rate = 0;
    std::uint32_t frame = 0;  ///< Counted through the whole asset, as is the clip's first.
    std::uint32_t first_frame = 0;
    bool frame_gives_pose = false;  ///< There is a frame, and its clip has neither motion nor colour changes.
    bool is_plain = false;          ///< Besides that, no earlier clip has left a colour.
    bool mirrored = false;

    /// False, changing nothing, if the step needs the full playback code. A change of frame is applied with a mask,
    /// since a branch on it would be unpredictable.
    bool step(Flicks dt) {
        const auto wall = static_cast<std::uint64_t>(dt.count());
        if (wall >> 32 != 0) return false;
        const FrameLink link = links[frame];
        std::int64_t left = time_left - static_cast<std::int64_t>(wall * rate);
        const std::int64_t over = left >> 63;
        left += link.next_length * millionths_in_flick & over;
        if (left < 0) [[unlikely]]
            return false;
        time_left = left;
        unapplied_time += wall;
        frame += link.to_next & static_cast<std::uint32_t>(over);
        return true;
    }
};

}  // namespace kineo::detail

#pragma once

#include <cstdint>

#include "kineo/model/frame.hpp"

namespace kineo::detail {

/// A `Player`'s fast path, for steps that fire no event and change frame at most once. The player's state is left
/// behind, and is brought up to date on demand. This is in a header so that a loop over players makes no calls.
struct FrameCountdown {
    static constexpr Frame no_frame{};
    static constexpr std::int64_t millionths_in_flick = 1'000'000;

    const Frame* frames = &no_frame;   ///< The clip's.
    std::int64_t time_left = 0;        ///< To the next frame, in millionths of a flick of clip time.
    std::uint64_t unapplied_time = 0;  ///< The flicks of wall time that the state is behind.
    std::uint32_t rate = 0;
    std::uint32_t frame = 0;
    std::uint32_t frame_count = 1;
    std::int32_t eventless_changes = 0;  ///< Changes of frame until the next event or the clip's end.
    bool frame_gives_pose = false;       ///< There is a clip, and it has neither motion nor colour changes.
    bool mirrored = false;

    /// False, changing nothing, if the step needs the full playback code. A change of frame is applied with masks,
    /// since a branch on it would be unpredictable.
    bool step(Flicks dt) {
        const auto wall = static_cast<std::uint64_t>(dt.count());
        if (wall >> 32 != 0) return false;
        std::int64_t left = time_left - static_cast<std::int64_t>(wall * rate);
        const std::int64_t over = left >> 63;
        std::uint32_t next = frame - static_cast<std::uint32_t>(over);
        if (next == frame_count) next = 0;
        left += (frames[next].duration.count() & over & changes_mask()) * millionths_in_flick;
        if (left < 0) return false;
        time_left = left;
        unapplied_time += wall;
        frame = next;
        eventless_changes += static_cast<std::int32_t>(over);
        return true;
    }

private:
    [[nodiscard]] std::int64_t changes_mask() const { return -std::int64_t{eventless_changes} >> 63; }
};

}  // namespace kineo::detail

#pragma once

#include <optional>

#include "kineo/play/frame_countdown.hpp"
#include "play/timeline.hpp"

// A Player and a World both leave a state alone for as long as only its frame changes, and count down to each change.
// A countdown is the clip time that a frame has left, in millionths of a flick, less one: negative once it is over.
namespace kineo::detail {

/// Longer frames go through `advance`, so that a countdown fits in 64 bits.
inline constexpr Flicks longest_countdown = std::chrono::hours{1};
inline constexpr std::int64_t expired = -1;

enum class LoopMode : std::uint8_t {
    looping,
    once,  ///< Forwards, with no link from the last frame.
    looping_backward,
    unlinked,  ///< No links: every change of frame goes through `advance`.
};

/// Calls `link(mode, from, to)` for each of a clip's frames that another follows in that mode.
void for_each_link(Range frames, const auto& link) {
    for (std::uint32_t frame = frames.first; frame < frames.end(); ++frame) {
        const bool wraps = frame + 1 == frames.end();
        const std::uint32_t following = wraps ? frames.first : frame + 1;
        link(LoopMode::looping, frame, following);
        link(LoopMode::looping_backward, following, frame);
        if (!wraps) link(LoopMode::once, frame, following);
    }
}

/// The frame that a state shows, and the time until it ends. With a rate of 0 it never expires, unless it has already.
struct Countdown {
    std::optional<std::uint32_t> frame{};  ///< Counted through the whole asset.
    LoopMode mode = LoopMode::unlinked;
    std::int64_t time_left = 0;
    std::uint32_t rate = 0;  ///< What a flick of wall time takes off that.
};

[[nodiscard]] Countdown countdown_of(const AssetData& asset, const PlayerState& state);

/// For `FrameCountdown::links`. They are built once and kept with the asset.
[[nodiscard]] const FrameLink* eventless_links(const AssetData& asset, LoopMode mode);

}  // namespace kineo::detail

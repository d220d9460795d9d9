#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "kineo/skeleton/skeleton_state.hpp"
#include "model/asset_data.hpp"
#include "model/position.hpp"

namespace kineo::detail {

/// The count of cycles stops here, so that adding a step's cannot overflow.
inline constexpr std::int64_t most_cycles = (std::int64_t{1} << 62) - 1;

/// `RootMotion::travel` counts this many to a pixel.
inline constexpr double root_motion_unit = 65'536;

/// Whether root motion takes this channel of its bone.
[[nodiscard]] constexpr bool takes(RootAxes axes, Channel channel) {
    return (channel == Channel::x && axes != RootAxes::y) || (channel == Channel::y && axes != RootAxes::x);
}

/// What a track's clips mean, given its asset and its player's speed.
struct TrackReader {
    const AssetData& asset;
    const TrackState& track;
    std::int32_t player_speed;

    [[nodiscard]] std::int64_t duration(const ClipRequest& clip) const {
        return clip.clip == ClipId::none ? 0 : asset.clips[index(clip.clip)].duration.count();
    }

    /// Uses only the signs, so a backward clip is still backward at speed 0.
    [[nodiscard]] bool runs_backward(const ClipPlayback& clip) const {
        return ((player_speed < 0) != (track.speed < 0)) != ((own_speed(clip) < 0) != clip.backward);
    }

    /// Clip time for each unit of wall time, in millionths, whichever way it runs. It is rounded up, so that a very low
    /// speed does not become 0.
    [[nodiscard]] std::int64_t rate(const ClipPlayback& clip) const {
        const auto times = [](std::int64_t a, std::int64_t b) {
            return std::min<std::int64_t>(ceil_div(std::abs(a * b), unit_speed), std::int64_t{2} * fastest_speed);
        };
        return times(times(player_speed, track.speed), own_speed(clip));
    }

    /// How many more times the clip, which is one of the track's, wraps before its last pass; `never` for a loop.
    [[nodiscard]] std::int64_t wraps_left(const ClipPlayback& clip) const {
        if (clip.passes == 0) return track.queue_count > 0 && &clip == track.clips.data() ? 0 : never;
        return duration(clip) == 0 ? 0 : std::max<std::int64_t>(clip.passes - 1 - clip.cycles, 0);
    }

    [[nodiscard]] std::int32_t own_speed(const ClipPlayback& clip) const {
        if (clip.stretched) return clip.stretched_speed;
        return clip.clip == ClipId::none ? unit_speed : asset.clip_info[index(clip.clip)].speed;
    }
};

[[nodiscard]] inline bool is_running(const ClipPlayback& clip) { return clip.clip != ClipId::none && !clip.finished; }

/// The clip's share against those that it is fading from.
[[nodiscard]] inline float fade_weight(const ClipPlayback& clip) {
    return clip.fade == 0 ? 1
                          : static_cast<float>(static_cast<double>(clip.fade_time) / static_cast<double>(clip.fade));
}

/// Takes the clip's loop flag, unless the caller has overridden it.
void apply_loop_flag(const AssetData& asset, ClipRequest& request);
/// Puts a current clip that has not started at whichever end it starts from.
void place_if_unstarted(const AssetData& asset, TrackState& track, std::int32_t player_speed);
/// The same for every track, unless the player is stopped.
void place_unstarted_clips(const Asset& asset, SkeletonState& state);
/// Makes a clip current, from its start. The queue stays.
void start_clip(const AssetData& asset, TrackState& track, std::int32_t player_speed, ClipRequest request);
/// Ends the fade of the clip at this place, and drops the clips that it was fading from.
void end_fade(TrackState& track, std::size_t place);
void drop_queue(TrackState& track);
/// Keeps the fraction of a pass that has played, for a clip whose length changes.
void scale_time(ClipPlayback& clip, std::int64_t from, std::int64_t to);

}  // namespace kineo::detail

#include "skeleton/track.hpp"

#include <cmath>

namespace kineo::detail {
namespace {

/// Makes room in a full track by dropping the clip that shows least.
void drop_faintest_clip(TrackState& track) {
    std::size_t faintest = 0;
    float least = 2;
    float rest = 1;
    for (std::size_t i = 0; i < track.clip_count; ++i) {
        const float share = rest * fade_weight(track.clips[i]);
        rest -= share;
        if (share < least) least = share, faintest = i;
    }
    std::shift_left(track.clips.begin() + static_cast<std::ptrdiff_t>(faintest), track.clips.end(), 1);
    end_fade(track, track.clips.size() - 2);
}

}  // namespace

void apply_loop_flag(const AssetData& asset, ClipRequest& request) {
    if (request.clip == ClipId::none || request.passes_overridden) return;
    request.passes = passes_of(asset.clips[index(request.clip)]);
}

void place_if_unstarted(const AssetData& asset, TrackState& track, std::int32_t player_speed) {
    ClipPlayback& clip = track.clips[0];
    if (!clip.unstarted) return;
    const TrackReader reader{asset, track, player_speed};
    clip.time = reader.runs_backward(clip) ? reader.duration(clip) : 0;
}

void start_clip(const AssetData& asset, TrackState& track, std::int32_t player_speed, ClipRequest request) {
    apply_loop_flag(asset, request);
    const ClipPlayback& old = track.clips[0];
    ClipPlayback clip{request};
    clip.unstarted = request.clip != ClipId::none;
    clip.changed = request.clip != ClipId::none && (request.clip != old.clip || old.changed);

    if (track.clip_count == track.clips.size()) drop_faintest_clip(track);
    std::shift_right(track.clips.begin(), track.clips.end(), 1);
    track.clips[0] = clip;
    ++track.clip_count;
    // A loop that a queue has ended goes on while it fades out.
    if (track.clips[1].passes == 0) track.clips[1].finished = false;
    if (request.fade == 0) end_fade(track, 0);
    place_if_unstarted(asset, track, player_speed);
}

void end_fade(TrackState& track, std::size_t place) {
    ClipPlayback& clip = track.clips[place];
    clip.fade = clip.fade_time = clip.fade_remainder = 0;
    std::fill(track.clips.begin() + static_cast<std::ptrdiff_t>(place) + 1, track.clips.end(), ClipPlayback{});
    track.clip_count = static_cast<std::uint8_t>(place + 1);
}

void drop_queue(TrackState& track) {
    track.queue = {};
    track.queue_count = 0;
}

void scale_time(ClipPlayback& clip, std::int64_t from, std::int64_t to) {
    if (from == to) return;
    clip.remainder = 0;
    if (from == 0 || to == 0) {
        clip.time = 0;
    } else if (clip.time >= from) {
        clip.time = to;
    } else {
        const double phase = static_cast<double>(clip.time) / static_cast<double>(from);
        clip.time = std::min<std::int64_t>(std::llround(phase * static_cast<double>(to)), to - 1);
    }
}

}  // namespace kineo::detail

#include "graph/skeleton_target.hpp"

#include "skeleton/track.hpp"

namespace kineo::detail {

Flicks SkeletonTarget::time_to_end(bool loops_end) const {
    if (!running(track_)) return Flicks::max();
    const TrackState& track = player_.state().tracks[0];
    const ClipPlayback& current = track.clips[0];
    const TrackReader reader{AssetData::of(player_.asset()), track, scaled_speed(track_.speed, time_scale_)};
    if (reader.wraps_left(current) == never && !loops_end) return Flicks::max();
    const std::int64_t duration = reader.duration(current);
    if (duration == 0) return reader.wraps_left(current) == 0 ? Flicks{} : Flicks::max();
    const Position at{current.time, current.remainder};
    return Flicks{(reader.runs_backward(current) ? at.down_to(0) : at.up_to(duration)).wall_time(reader.rate(current))};
}

void SkeletonTarget::play(const GraphState& state, const ClipChange& change) {
    if (!player_.play(change.clip, {.fade = change.fade, .restart = change.restart, .keep_phase = change.keep_phase}))
        return;
    // The clip is current now, so this only gives it the state's loop flag and speed.
    track_ = SkeletonPlayback::first_track(player_);
    flipbook_.play(state, {change.clip});
    store();
}

void SkeletonTarget::swap_clip(const GraphState& state, std::string_view name) {
    flipbook_.swap_clip(state, name);
    store();
}

void SkeletonTarget::set_mirrored(bool on) {
    if (on == mirrored()) return;
    flipbook_.set_mirrored(on);
    store();
}

void SkeletonTarget::store() {
    SkeletonPlayback::set_first_track(player_, track_);
    changed_ = true;
}

}  // namespace kineo::detail

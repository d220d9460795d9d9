#include "play/playback.hpp"
#include "play/timeline.hpp"

namespace kineo::detail {
namespace {

float phase_in(const Frame& frame, Flicks time) {
    if (frame.duration == Flicks{}) return 0;
    return static_cast<float>(static_cast<double>((time - frame.start).count()) /
                              static_cast<double>(frame.duration.count()));
}

}  // namespace

Flicks time_in_clip(const Asset& asset, const PlayerState& state) {
    if (current_clip(state) == ClipId::none) return {};
    const Timeline timeline{AssetData::of(asset), state};
    const std::int64_t slot = timeline.slot_at(state.time);
    if (slot < std::ssize(timeline.frames())) return Flicks{state.time};
    // On a ping-pong's way back, each frame's own time runs backwards too.
    const Frame& frame = timeline.frames()[timeline.frame_in(slot)];
    return std::max(frame.start, frame.end() - Flicks{state.time - timeline.start(slot) + 1});
}

std::uint32_t frame_of(const Asset& asset, const PlayerState& state) {
    return current_clip(state) == ClipId::none ? 0 : Timeline{AssetData::of(asset), state}.frame_of(state);
}

Pose pose_of(const Asset& asset, const PlayerState& state) {
    const ClipId clip = current_clip(state);
    const std::uint32_t frame = frame_of(asset, state);
    const bool moves = clip != ClipId::none && AssetData::of(asset).clip_info[index(clip)].has_motion;
    const float phase = moves ? phase_in(asset.frames(asset.clip(clip))[frame], time_in_clip(asset, state)) : 0;
    return {asset, clip, frame, phase, state.color};
}

Pose pose_at(const Asset& asset, ClipId clip, Flicks time) {
    if (clip == ClipId::none) return {};
    PlayerState state;
    state.clip = index(clip);
    state.time = std::min(time, asset.clip(clip).duration).count();
    return pose_of(asset, state);
}

}  // namespace kineo::detail

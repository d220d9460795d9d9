#include <cstddef>
#include <span>

#include "kineo/model/thread_scratch.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "model/channels.hpp"
#include "skeleton/mixing.hpp"
#include "skeleton/nested_player.hpp"
#include "skeleton/track.hpp"

namespace kineo {
namespace {

void lay_clip(LocalPose& pose, const detail::TrackReader& reader, const detail::ClipPlayback& clip) {
    // A loop keeps its closing keys even when a queued clip is about to end it.
    const bool last_pass = clip.passes > 0 && reader.wraps_left(clip) == 0;
    apply_clip(pose, {clip.clip, Flicks{clip.time}, last_pass}, reader.track.weight, reader.track.mode);
}

/// Each clip is laid over its own copy of the tracks below, and those poses are blended, oldest first.
void lay_fading_clips(LocalPose& pose, const detail::TrackReader& reader) {
    auto& below = detail::thread_scratch<LocalPose, struct PoseBelow>();
    auto& newer = detail::thread_scratch<LocalPose, struct NewerPose>();
    const std::span clips = std::span{reader.track.clips}.first(reader.track.clip_count);
    below = pose;
    lay_clip(pose, reader, clips.back());
    for (std::size_t i = clips.size() - 1; i-- > 0;) {
        LocalPose& own = i == 0 ? below : (newer = below);
        lay_clip(own, reader, clips[i]);
        blend(pose, own, detail::fade_weight(clips[i]));
    }
    below.asset = newer.asset = {};
}

void pin_root_bone(LocalPose& pose, const Skeleton& skeleton, const detail::RootMotion& root) {
    for (const Channel channel : {Channel::x, Channel::y}) {
        if (root.bone == BoneId::none || !detail::takes(root.axes, channel)) continue;
        pose.bones.column(channel)[detail::index(root.bone)] = detail::member(skeleton[root.bone].setup, channel);
    }
}

}  // namespace

void SkeletonPlayer::blend(LocalPose& pose) const {
    set_to_setup(pose, asset_, state_.sets);
    const Skeleton* skeleton = asset_.skeleton();
    if (skeleton == nullptr) return;
    if (!skeleton->nested.empty()) detail::lay_nested_clips(pose, detail::AssetData::of(asset_), state_);
    for (const detail::TrackState& track : state_.tracks) {
        if (track.weight == 0) continue;
        const detail::TrackReader reader{detail::AssetData::of(asset_), track, state_.speed};
        if (track.clip_count == 1) {
            lay_clip(pose, reader, track.clips[0]);
        } else {
            lay_fading_clips(pose, reader);
        }
        if (&track == state_.tracks.data()) pin_root_bone(pose, *skeleton, state_.root);
    }
    for (const auto [slot, placeholder] : state_.overrides) {
        pose.attachments[detail::index(slot)] = detail::worn_attachment(pose.outfit, placeholder);
    }
}

}  // namespace kineo

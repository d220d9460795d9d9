#include "kineo/skeleton/skeleton_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/longest_time.hpp"
#include "skeleton/nested_player.hpp"
#include "skeleton/track.hpp"
#include "skeleton/track_stepper.hpp"

namespace kineo {
namespace {

using detail::AssetData;
using detail::ClipPlayback;
using detail::ClipRequest;
using detail::place_unstarted_clips;
using detail::TrackState;

/// Null if there can be no such track.
TrackState* track_to_change(SkeletonState& state, std::uint32_t number) {
    if (number >= SkeletonPlayer::max_tracks) return nullptr;
    if (number >= state.tracks.size()) state.tracks.resize(number + 1);
    return &state.tracks[number];
}

const ClipPlayback& current_of(const SkeletonState& state, std::uint32_t number) {
    static constexpr ClipPlayback nothing{};
    return number < state.tracks.size() ? state.tracks[number].clips[0] : nothing;
}

void apply_options(ClipRequest& request, const TrackOptions& options) {
    if (options.repeat > 0 || options.loop) {
        const std::uint16_t unless_repeated = options.loop == true ? 0 : 1;
        request.passes = options.repeat > 0 ? options.repeat : unless_repeated;
        request.passes_overridden = true;
    }
    request.backward = options.backward.value_or(request.backward);
}

ClipRequest request_for(ClipId clip, const TrackOptions& options, Flicks own_fade = {}) {
    const Flicks fade = options.fade.value_or(own_fade).flicks();
    ClipRequest request{.clip = clip, .fade = std::clamp(fade, {}, detail::longest_time).count()};
    apply_options(request, options);
    return request;
}

void override_current(ClipPlayback& clip, const TrackOptions& options) {
    const ClipRequest before = clip;
    apply_options(clip, options);
    if (clip.passes == before.passes && clip.backward == before.backward) return;
    clip.cycles = 0;
    clip.finished = false;
}

bool is_idle(const SkeletonState& state, const TrackState& track) {
    return track.clips[0].clip == ClipId::none || track.clips[0].finished || state.stopped;
}

/// A clip takes the place of a `queue_clear`, since nothing would start it after one.
bool enqueue(TrackState& track, const ClipRequest& request) {
    if (track.queue_count > 0 && track.queue[track.queue_count - 1].clip == ClipId::none) --track.queue_count;
    if (track.queue_count == track.queue.size()) return false;
    track.queue[track.queue_count++] = request;
    return true;
}

void replay_nested(const AssetData& asset, SkeletonState& state, std::int64_t time) {
    if (!detail::has_nested(asset)) return;
    SkeletonState replay{.tracks = {TrackState{}}, .sets = state.sets, .overrides = state.overrides};
    ClipRequest request = state.tracks[0].clips[0];
    request.fade = 0;
    request.backward = false;
    detail::start_clip(asset, replay.tracks[0], replay.speed, request);
    const std::int64_t rate =
        detail::TrackReader{asset, replay.tracks[0], replay.speed}.rate(replay.tracks[0].clips[0]);
    detail::advance_tracks(asset, replay, 0, std::min(detail::Distance{time}.wall_time(rate), detail::longest_move),
                           {});
    state.nested = std::move(replay.nested);
}

}  // namespace

SkeletonPlayer::SkeletonPlayer(Asset asset) : asset_{std::move(asset)} {
    if (play(ClipId{0})) state_.tracks[0].clips[0].changed = false;
}

bool SkeletonPlayer::play(ClipRef clip, const TrackOptions& options) {
    const ClipId id = asset_.find(clip);
    TrackState* track = id == ClipId::none ? nullptr : track_to_change(state_, options.track);
    if (track == nullptr) return false;
    state_.mirrored = options.mirrored.value_or(state_.mirrored);
    const AssetData& data = AssetData::of(asset_);
    ClipPlayback& current = track->clips[0];
    if (id == current.clip && !options.restart && !state_.stopped) {
        override_current(current, options);
        detail::place_if_unstarted(data, *track, state_.speed);
        return true;
    }

    const ClipPlayback before = current;
    detail::drop_queue(*track);
    const bool has_begun = before.clip != ClipId::none && !before.unstarted;
    detail::start_clip(data, *track, state_.speed,
                       request_for(id, options, has_begun ? asset_.clip(id).fade : Flicks{}));
    if (options.keep_phase && has_begun && !before.finished) {
        current.time = before.time;
        current.remainder = before.remainder;
        current.unstarted = false;
        detail::scale_time(current, asset_.clip(before.clip).duration.count(), asset_.clip(id).duration.count());
    }
    if (options.track == 0) resume();
    return true;
}

bool SkeletonPlayer::queue(ClipRef clip, const TrackOptions& options) {
    const ClipId id = asset_.find(clip);
    TrackState* track = id == ClipId::none ? nullptr : track_to_change(state_, options.track);
    if (track == nullptr) return false;
    if (is_idle(state_, *track)) {
        TrackOptions now = options;
        now.restart = true;
        return play(id, now);
    }
    if (!options.after_queued) detail::drop_queue(*track);
    return enqueue(*track, request_for(id, options, asset_.clip(id).fade));
}

void SkeletonPlayer::clear(std::uint32_t track, Duration fade) {
    if (track >= state_.tracks.size()) return;
    TrackState& cleared = state_.tracks[track];
    const ClipRequest request = request_for(ClipId::none, {.fade = fade});
    if (clip(track) == ClipId::none && request.fade > 0) return;
    detail::drop_queue(cleared);
    detail::start_clip(AssetData::of(asset_), cleared, state_.speed, request);
}

bool SkeletonPlayer::queue_clear(std::uint32_t track, Duration fade) {
    if (track < state_.tracks.size() && !is_idle(state_, state_.tracks[track])) {
        return enqueue(state_.tracks[track], request_for(ClipId::none, {.fade = fade}));
    }
    clear(track, fade);
    return true;
}

void SkeletonPlayer::pause() { state_.paused = true; }

void SkeletonPlayer::resume() {
    state_.paused = state_.stopped = false;
    place_unstarted_clips(asset_, state_);
}

void SkeletonPlayer::stop() {
    state_.paused = state_.stopped = true;
    state_.nested.clear();
    for (TrackState& track : state_.tracks) {
        detail::drop_queue(track);
        detail::end_fade(track, 0);
        ClipPlayback& clip = track.clips[0];
        clip.time = clip.cycles = clip.remainder = 0;
        clip.unstarted = clip.clip != ClipId::none;
        clip.finished = false;
    }
}

void SkeletonPlayer::seek(Duration time, std::uint32_t track) {
    if (clip(track) == ClipId::none) return;
    ClipPlayback& sought = state_.tracks[track].clips[0];
    if (sought.finished && sought.cycles > 0) --sought.cycles;
    sought.unstarted = sought.finished = state_.stopped = false;
    const std::int64_t wanted = time.flicks().count();
    const std::int64_t duration = asset_.clip(sought.clip).duration.count();
    const bool wraps = sought.passes == 0 && duration > 0;
    sought.time = wraps ? (wanted % duration + duration) % duration : std::clamp<std::int64_t>(wanted, 0, duration);
    sought.remainder = 0;
    place_unstarted_clips(asset_, state_);
    if (track == 0) replay_nested(AssetData::of(asset_), state_, wraps ? std::max(wanted, sought.time) : sought.time);
}

void SkeletonPlayer::set_speed(double speed) {
    state_.speed = detail::to_millionths(speed);
    place_unstarted_clips(asset_, state_);
}

void SkeletonPlayer::set_track_speed(std::uint32_t track, double speed) {
    if (TrackState* changed = track_to_change(state_, track)) changed->speed = detail::to_millionths(speed);
    place_unstarted_clips(asset_, state_);
}

void SkeletonPlayer::set_weight(std::uint32_t track, float weight) {
    if (TrackState* changed = track_to_change(state_, track)) changed->weight = weight > 0 ? std::min(weight, 1.0F) : 0;
}

void SkeletonPlayer::set_mode(std::uint32_t track, LayerMode mode) {
    if (TrackState* changed = track_to_change(state_, track)) changed->mode = mode;
}

void SkeletonPlayer::opt_in(OptInEvents kinds) { state_.reports_cycles = kinds.cycled; }

bool SkeletonPlayer::wear(std::span<const std::string_view> sets) {
    const Skeleton* skeleton = asset_.skeleton();
    const auto find = [skeleton](std::string_view name) {
        return skeleton != nullptr ? skeleton->find_set(name) : AttachmentSetId::none;
    };
    if (std::ranges::find(sets, AttachmentSetId::none, find) != sets.end()) return false;
    state_.sets.resize(sets.size());
    std::ranges::transform(sets, state_.sets.begin(), find);
    return true;
}

bool SkeletonPlayer::set_attachment(std::string_view slot, std::string_view placeholder) {
    const Skeleton* skeleton = asset_.skeleton();
    const SlotId slot_id = skeleton != nullptr ? skeleton->find_slot(slot) : SlotId::none;
    if (slot_id == SlotId::none) return false;
    const PlaceholderId id =
        placeholder.empty() ? PlaceholderId::none : skeleton->find_placeholder(slot_id, placeholder);
    if (id == PlaceholderId::none && !placeholder.empty()) return false;
    reset_attachment(slot);
    state_.overrides.insert(std::ranges::lower_bound(state_.overrides, slot_id, {}, &detail::SlotOverride::slot),
                            {slot_id, id});
    return true;
}

bool SkeletonPlayer::reset_attachment(std::string_view slot) {
    const Skeleton* skeleton = asset_.skeleton();
    const SlotId id = skeleton != nullptr ? skeleton->find_slot(slot) : SlotId::none;
    std::erase_if(state_.overrides, [id](detail::SlotOverride entry) { return entry.slot == id; });
    return id != SlotId::none;
}

bool SkeletonPlayer::set_root_bone(std::string_view bone, RootAxes axes) {
    const Skeleton* skeleton = asset_.skeleton();
    const BoneId id = skeleton != nullptr && !bone.empty() ? skeleton->find_bone(bone) : BoneId::none;
    if (id == BoneId::none && !bone.empty()) return false;
    state_.root.bone = id;
    state_.root.axes = axes;
    return true;
}

Vec2 SkeletonPlayer::take_root_motion() {
    const auto take = [](std::uint64_t& travel) {
        return static_cast<float>(static_cast<double>(static_cast<std::int64_t>(std::exchange(travel, 0))) /
                                  detail::root_motion_unit);
    };
    return {take(state_.root.travel[0]), take(state_.root.travel[1])};
}

ClipId SkeletonPlayer::clip(std::uint32_t track) const { return current_of(state_, track).clip; }

std::string_view SkeletonPlayer::clip_name(std::uint32_t track) const {
    return clip(track) == ClipId::none ? std::string_view{} : asset_.clip(clip(track)).name;
}

Flicks SkeletonPlayer::time(std::uint32_t track) const { return Flicks{current_of(state_, track).time}; }
std::int64_t SkeletonPlayer::cycles(std::uint32_t track) const { return current_of(state_, track).cycles; }
bool SkeletonPlayer::finished(std::uint32_t track) const { return current_of(state_, track).finished; }
bool SkeletonPlayer::fading(std::uint32_t track) const { return current_of(state_, track).fade > 0; }
double SkeletonPlayer::speed() const { return detail::from_millionths(state_.speed); }

}  // namespace kineo

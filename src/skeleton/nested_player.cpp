#include "skeleton/nested_player.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <utility>

#include "kineo/model/thread_scratch.hpp"

namespace kineo::detail {
namespace {

/// In skeletons and timelines visited.
constexpr std::size_t most_nested_work = 2'000'000;

constexpr TrackState nested_track{};

/// Null if there is none.
const TimelineKey* last_key_by(std::span<const TimelineKey> keys, std::int64_t time) {
    const auto next = std::ranges::upper_bound(keys, Flicks{time}, {}, &TimelineKey::time);
    return next == keys.begin() ? nullptr : &*std::prev(next);
}

}  // namespace

NestedPlayer::NestedPlayer(const AssetData& asset, const SkeletonState& state, std::vector<NestedPlayback>& playing)
    : asset_{asset},
      skeleton_{*asset.skeleton},
      tables_{NestedTables::of(asset)},
      state_{state},
      playing_{playing},
      work_limit_{most_nested_work} {
    if (playing_.empty()) {
        playing_.resize(skeleton_.nested.size());
        follow_hosts();
    }
    reads_tracks_ = true;
}

TrackReader NestedPlayer::own_reader() const { return {asset_, nested_track, std::abs(state_.speed)}; }

std::int64_t NestedPlayer::time_to_next_cue(std::int64_t most) {
    work_ += playing_.size() + state_.tracks.size();
    if (work_ > most_nested_work) return most;
    work_limit_ = work_ + most_nested_work;
    for (const TrackState& track : state_.tracks) {
        most = time_to_cue({asset_, track, state_.speed}, track.clips[0], most);
    }
    for (const NestedPlayback& clip : playing_) most = time_to_cue(own_reader(), clip, most);
    return most;
}

std::int64_t NestedPlayer::time_to_cue(const TrackReader& reader, const ClipPlayback& clip, std::int64_t most) const {
    if (!is_running(clip)) return most;
    const PlayheadMove move{reader, clip, most};
    const std::vector<std::int64_t>& times = tables_.cues(clip.clip).times;
    if (times.empty() || move.duration == 0) return move.wall;
    const auto next = std::ranges::upper_bound(times, clip.time);
    const Distance distance =
        move.backward ? move.from.down_past(next == times.begin() ? 0 : *std::prev(next))
                      : move.from.up_to(next == times.end() ? move.duration : std::min(*next, move.duration));
    return std::min(move.wall, std::max<std::int64_t>(distance.wall_time(move.rate), 1));
}

// Children go first, so that one which its parent then starts is still at its start.
void NestedPlayer::advance(std::int64_t wall) {
    for (auto i = static_cast<std::uint32_t>(playing_.size()); i-- > 0;) {
        NestedPlayback& clip = playing_[i];
        if (!is_running(clip)) continue;
        const PlayheadMove move{own_reader(), clip, wall};
        move.apply_to(clip);
        on_move(clip.clip, move);
        if (move.ends) start(NestedId{i}, clip_after(clip.clip));
    }
}

void NestedPlayer::on_start(ClipId clip) {
    const ClipCues& cues = tables_.cues(clip);
    for (const NestedId child : tables_.children(cues.owner)) {
        const NestedPlayback& current = playing_[index(child)];
        const std::span clips = slice(skeleton_.nested_clips, skeleton_[child].clips);
        const auto follower = std::ranges::find(clips, clip, &NestedClip::follows);
        work_ += clips.size();
        if (current.shown && follower != clips.end() && follower->clip != current.clip) start(child, follower->clip);
    }
    follow_hosts(cues.owner);
    pass_starts(cues, -1, 0);
}

void NestedPlayer::on_move(ClipId clip, const PlayheadMove& move) {
    const ClipCues& cues = tables_.cues(clip);
    if (cues.times.empty()) return;
    if (move.wraps > 0 && !move.backward) pass_starts(cues, move.from.time, move.duration);
    follow_hosts(cues.owner);
    if (!move.backward) pass_starts(cues, move.wraps > 0 ? -1 : move.from.time, move.to.time);
}

void NestedPlayer::follow_hosts(NestedId parent) {
    if (parent != NestedId::none && !playing_[index(parent)].shown) return;
    for (const NestedId child : tables_.children(parent)) {
        ++work_;
        if (tables_.worn(placeholder_of_host(skeleton_[child]), state_.sets) != child) {
            hide(child);
            continue;
        }
        const bool appears = !std::exchange(playing_[index(child)].shown, true);
        follow_hosts(child);
        if (appears) start(child, skeleton_[child].first_clip);
    }
}

PlaceholderId NestedPlayer::placeholder_of_host(const NestedSkeleton& nested) const {
    PlaceholderId placeholder = skeleton_[nested.host].placeholder;
    const auto lay = [&](const ClipPlayback& clip) {
        if (clip.clip == ClipId::none) return;
        const std::map<SlotId, Range>& hosts = tables_.cues(clip.clip).hosts;
        const auto keys = hosts.find(nested.host);
        if (keys == hosts.end()) return;
        if (const TimelineKey* key = last_key_by(slice(skeleton_.keys, keys->second), clip.time)) {
            placeholder = PlaceholderId{key->item};
        }
    };
    if (nested.parent != NestedId::none) lay(playing_[index(nested.parent)]);
    for (const TrackState& track : state_.tracks) {
        if (reads_tracks_ && track.weight != 0) lay(track.clips[0]);
    }
    const auto entry = std::ranges::find(state_.overrides, nested.host, &SlotOverride::slot);
    return entry != state_.overrides.end() ? entry->placeholder : placeholder;
}

ClipId NestedPlayer::clip_after(ClipId clip) const {
    const Clip& ended = asset_.clips[index(clip)];
    if (ended.loop || ended.next == ClipId::none) return ClipId::none;
    const bool takes_no_time = ended.duration + asset_.clips[index(ended.next)].duration == Flicks{};
    return takes_no_time && asset_.clip_info[index(clip)].in_next_cycle ? ClipId::none : ended.next;
}

void NestedPlayer::start(NestedId id, ClipId clip) {
    NestedPlayback& current = playing_[index(id)];
    while (clip != ClipId::none && ++work_ < work_limit_) {
        current = {};
        current.shown = true;
        current.clip = clip;
        current.finished = asset_.clips[index(clip)].duration == Flicks{};
        apply_loop_flag(asset_, current);
        if (tables_.cues(clip).owner == id) on_start(clip);
        clip = current.finished ? clip_after(clip) : ClipId::none;
    }
}

void NestedPlayer::hide(NestedId id) {
    if (!std::exchange(playing_[index(id)], {}).shown) return;
    for (const NestedId child : tables_.children(id)) hide(child);
}

void NestedPlayer::pass_starts(const ClipCues& cues, std::int64_t after, std::int64_t until) {
    work_ += cues.starts.size();
    for (const SkeletonTimeline& timeline : cues.starts) {
        const NestedId id{timeline.target};
        const TimelineKey* key = last_key_by(slice(skeleton_.keys, timeline.keys), until);
        if (key == nullptr || key->time.count() <= after) continue;
        if (skeleton_[id].parent != cues.owner || !playing_[index(id)].shown) continue;
        start(id, skeleton_.nested_clips[skeleton_[id].clips.first + key->item].clip);
    }
}

void lay_nested_clips(LocalPose& pose, const AssetData& asset, const SkeletonState& state) {
    // What the game has asked for since the last step takes effect on a copy, so that it shows at once.
    auto& playing = thread_scratch<std::vector<NestedPlayback>>();
    playing = state.nested;
    NestedPlayer player{asset, state, playing};
    for (const TrackState& track : state.tracks) {
        if (track.clips[0].unstarted) player.on_start(track.clips[0].clip);
    }
    player.follow_hosts();
    for (const NestedPlayback& clip : playing) {
        apply_clip(pose, {clip.clip, Flicks{clip.time}, clip.passes > 0 && clip.cycles + 1 >= clip.passes});
    }
}

}  // namespace kineo::detail

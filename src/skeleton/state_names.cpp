#include "skeleton/state_names.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "kineo/skeleton/skeleton_player.hpp"
#include "model/sort.hpp"
#include "model/text.hpp"
#include "skeleton/skeleton_playback.hpp"
#include "skeleton/track.hpp"

namespace kineo {
namespace detail {
namespace {

template <class Track>
auto playing_clips(Track& track) {
    return std::span{track.clips}.first(track.clip_count);
}

template <class Track>
auto queued_clips(Track& track) {
    return std::span{track.queue}.first(track.queue_count);
}

const Skeleton& skeleton_or_empty(const Asset& asset) {
    static const Skeleton empty;
    return asset.skeleton() != nullptr ? *asset.skeleton() : empty;
}

/// Takes the names in the order of `names_in`.
class NameBinder {
public:
    NameBinder(const std::vector<std::string>& names, const Asset& asset)
        : names_{names}, asset_{asset}, skeleton_{skeleton_or_empty(asset)} {}

    std::string bind(SkeletonState& state) && {
        for (TrackState& track : state.tracks) bind(track);
        for (AttachmentSetId& set : state.sets) set = found("attachment set", skeleton_.find_set(next_name()));
        std::erase(state.sets, AttachmentSetId::none);
        for (SlotOverride& entry : state.overrides) bind(entry);
        std::erase_if(state.overrides, [](SlotOverride entry) { return entry.slot == SlotId::none; });
        detail::sort_range(state.overrides, {}, &SlotOverride::slot);
        for (BoneOverride& entry : state.bones) entry.bone = found("bone", skeleton_.find_bone(next_name()));
        std::erase_if(state.bones, [](const BoneOverride& entry) { return entry.bone == BoneId::none; });
        detail::sort_range(state.bones, acts_before);
        if (state.root.bone != BoneId::none) state.root.bone = found("bone", skeleton_.find_bone(next_name()));
        bind(state.physics);
        bind(state.nested);
        return std::move(missing_);
    }

private:
    std::string_view next_name() { return name_ = next_ < names_.size() ? std::string_view{names_[next_++]} : ""; }

    template <class Id>
    Id found(std::string_view kind, Id id) {
        if (id == Id::none && missing_.empty()) missing_ = concat(kind, " ", quote(name_));
        return id;
    }

    /// False if the clip is missing. Of clips that share a name, it keeps the one that it had.
    bool bind(ClipRequest& request) {
        if (request.clip == ClipId::none) return true;
        const std::string_view name = next_name();
        if (asset_.find(request.clip) == ClipId::none || asset_.clip(request.clip).name != name) {
            request.clip = found("clip", asset_.find(name));
        }
        return request.clip != ClipId::none;
    }

    void bind(TrackState& track) {
        for (ClipPlayback& clip : playing_clips(track)) {
            if (!bind(clip)) clip = {};
            const std::uint16_t passes = clip.passes;
            apply_loop_flag(AssetData::of(asset_), clip);
            if (clip.passes != passes) clip.finished = false, clip.cycles = 0;
        }
        const auto queue = std::exchange(track.queue, {});
        for (ClipRequest request : std::span{queue}.first(std::exchange(track.queue_count, 0))) {
            if (bind(request)) track.queue[track.queue_count++] = request;
        }
        if (track.clips[0].clip == ClipId::none) drop_queue(track);
        const std::span clips = playing_clips(track);
        end_fade(track, static_cast<std::size_t>(
                            std::ranges::find(clips.begin(), clips.end() - 1, 0, &ClipPlayback::fade) - clips.begin()));
    }

    void bind(SlotOverride& entry) {
        entry.slot = found("slot", skeleton_.find_slot(next_name()));
        if (entry.placeholder == PlaceholderId::none) return;
        entry.placeholder = found("placeholder", skeleton_.find_placeholder(entry.slot, next_name()));
        if (entry.placeholder == PlaceholderId::none) entry.slot = SlotId::none;
    }

    void bind(PhysicsState& physics) {
        const std::span constraints = skeleton_.constraints;
        const std::vector<PhysicsBody> bodies = std::exchange(physics.bodies, {});
        if (!bodies.empty()) physics.bodies.resize(constraints.size());
        for (std::size_t was = 0; was < bodies.size(); ++was) {
            if (!bodies[was].started) continue;
            const std::string_view name = next_name();
            const auto matches = [&](const Constraint& constraint) {
                return constraint.kind == ConstraintKind::physics && skeleton_.name(constraint) == name;
            };
            // Of constraints that share a name, it keeps the one that it had.
            const auto now =
                was < constraints.size() && matches(constraints[was])
                    ? was
                    : static_cast<std::size_t>(std::ranges::find_if(constraints, matches) - constraints.begin());
            if (now < constraints.size()) physics.bodies[now] = bodies[was];
        }
    }

    /// If the nested skeletons are no longer the same, they all begin again.
    void bind(std::vector<NestedPlayback>& playing) {
        if (playing.size() != skeleton_.nested.size()) return playing.clear();
        for (std::size_t i = 0; i < playing.size(); ++i) {
            NestedPlayback& clip = playing[i];
            if (clip.clip == ClipId::none) continue;
            clip.clip = asset_.find(next_name());
            const std::span own =
                skeleton_.nested_clips.subspan(skeleton_.nested[i].clips.first, skeleton_.nested[i].clips.count);
            if (std::ranges::find(own, clip.clip, &NestedClip::clip) == own.end()) return playing.clear();
            clip.time = std::min(clip.time, asset_.clip(clip.clip).duration.count());
            apply_loop_flag(AssetData::of(asset_), clip);
            clip.finished = clip.finished && (clip.passes > 0 || clip.time == 0);
        }
    }

    const std::vector<std::string>& names_;
    const Asset& asset_;
    const Skeleton& skeleton_;
    std::size_t next_ = 0;
    std::string_view name_;
    std::string missing_;
};

}  // namespace

std::vector<std::string> names_in(const SkeletonState& state, const Asset& asset) {
    const Skeleton& skeleton = skeleton_or_empty(asset);
    std::vector<std::string> names;
    const auto add_clip = [&](const ClipRequest& request) {
        if (request.clip != ClipId::none) names.push_back(asset.clip(request.clip).name);
    };
    const auto add = [&]<class Id>(Id id) {
        if (id != Id::none) names.emplace_back(skeleton.name(id));
    };
    for (const TrackState& track : state.tracks) {
        std::ranges::for_each(playing_clips(track), add_clip);
        std::ranges::for_each(queued_clips(track), add_clip);
    }
    std::ranges::for_each(state.sets, add);
    for (const auto [slot, placeholder] : state.overrides) add(slot), add(placeholder);
    for (const BoneOverride& entry : state.bones) add(entry.bone);
    add(state.root.bone);
    for (std::uint32_t i = 0; i < state.physics.bodies.size(); ++i) {
        if (state.physics.bodies[i].started) add(ConstraintId{i});
    }
    std::ranges::for_each(state.nested, add_clip);
    return names;
}

std::string bind_names(SkeletonState& state, const std::vector<std::string>& names, const Asset& asset) {
    return NameBinder{names, asset}.bind(state);
}

}  // namespace detail

bool SkeletonPlayer::rebind(Asset asset) {
    const SkeletonState before = state_;
    const bool found_all = detail::bind_names(state_, detail::names_in(before, asset_), asset).empty();
    for (std::size_t track = 0; track < state_.tracks.size(); ++track) {
        for (std::size_t i = 0; i < state_.tracks[track].clip_count; ++i) {
            detail::ClipPlayback& now = state_.tracks[track].clips[i];
            if (now.clip == ClipId::none) continue;
            const detail::ClipPlayback& was = before.tracks[track].clips[i];
            detail::scale_time(now, asset_.clip(was.clip).duration.count(), asset.clip(now.clip).duration.count());
        }
    }
    const bool had_clip = before.tracks.empty() || before.tracks[0].clips[0].clip != ClipId::none;
    asset_ = std::move(asset);
    if (had_clip && clip() == ClipId::none && play(ClipId{0}) && before.paused) pause();
    return found_all;
}

}  // namespace kineo

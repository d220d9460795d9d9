#include "posing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "console.hpp"
#include "kineo/skeleton/blend.hpp"
#include "kineo/skeleton/physics_state.hpp"
#include "kineo/skeleton/skeleton_player.hpp"

namespace kineo::cli {
namespace {

AttachmentSetId choose_skin(const Source& source, const Skeleton& skeleton, const std::string& name) {
    if (const AttachmentSetId id = skeleton.find_set(name); id != AttachmentSetId::none) return id;
    std::string known;
    for (const AttachmentSet& set : skeleton.sets) {
        known += fmt::format("{}\"{}\"", known.empty() ? "the skins are " : ", ", skeleton.name(set));
    }
    fail(source.path, fmt::format("there is no skin \"{}\"; {}", name, known.empty() ? "the file has none" : known));
}

/// A clip, and how long it has played at the moment that is asked for.
struct PlayingClip {
    ClipId id = ClipId::none;
    Flicks played{};
    Flicks duration{};
    bool loop = false;

    [[nodiscard]] ClipTime earlier_by(Flicks interval) const {
        const Flicks time = std::max(played - interval, Flicks{});
        return {id, loop && duration > Flicks{} ? time % duration : std::min(time, duration), !loop};
    }

    /// Whether it passes this time in the clip, after having played for `from` and up to `to`.
    [[nodiscard]] bool passes(Flicks key, Flicks from, Flicks to) const {
        if (loop && duration > Flicks{} && to > key) key += (to - key) / duration * duration;
        return key > from && key <= to;
    }
};

class Mixer {
public:
    Mixer(const Source& source, const Asset& asset, const PoseArguments& arguments)
        : asset_{asset}, skeleton_{*asset.skeleton()}, mix_{arguments.mix}, loop_{arguments.loop} {
        const auto playing = [&](const std::string& name, double seconds) {
            const ClipId id = source.choose_clip(asset, name);
            const Clip& clip = asset.clip(id);
            return PlayingClip{id, from_seconds(seconds), clip.duration, arguments.loop.value_or(clip.loop)};
        };
        for (const std::string& name : mix_.skins) sets_.push_back(choose_skin(source, skeleton_, name));
        if (arguments.clip) main_ = playing(*arguments.clip, arguments.at);
        if (const std::optional<FadeArgument>& fade = mix_.fade) fading_ = playing(fade->clip, fade->time);
        for (const LayerArgument& layer : mix_.layers) layers_.push_back(playing(layer.clip, layer.time));
    }

    /// Blends the pose as it was `interval` before the moment that is asked for.
    void blend_earlier_by(Flicks interval, LocalPose& pose) {
        sample(main_, interval, mix_.fade ? faded_to_ : pose);
        if (mix_.fade) {
            sample(fading_, interval, pose);
            const double elapsed = mix_.fade->elapsed - to_seconds(interval);
            const double weight = mix_.fade->duration > 0 ? std::clamp(elapsed / mix_.fade->duration, 0.0, 1.0) : 1;
            blend(pose, faded_to_, static_cast<float>(weight));
        }
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            apply_clip(pose, layers_[i].earlier_by(interval), static_cast<float>(mix_.layers[i].weight),
                       mix_.layers[i].additive ? LayerMode::add : LayerMode::replace);
        }
    }

    /// Applies the main clip's reset keys after `from` and up to `to`.
    void reset_physics(PhysicsState& physics, Flicks from, Flicks to) const {
        if (main_.id == ClipId::none) return;
        const Range timelines = asset_.clip(main_.id).timelines;
        for (const SkeletonTimeline& timeline : skeleton_.timelines.subspan(timelines.first, timelines.count)) {
            if (timeline.channel != Channel::physics_reset) continue;
            const auto is_passed = [&](const TimelineKey& key) { return main_.passes(key.time, from, to); };
            if (std::ranges::any_of(skeleton_.keys.subspan(timeline.keys.first, timeline.keys.count), is_passed)) {
                physics.reset(ConstraintId{timeline.target});
            }
        }
    }

private:
    void sample(const PlayingClip& clip, Flicks interval, LocalPose& pose) const {
        if (!skeleton_.physics_settings.empty()) {
            set_to_setup(pose, asset_, sets_);
            return apply_clip(pose, clip.earlier_by(interval));
        }
        // A player also counts passes, follows `next`, and plays nested skeletons.
        SkeletonPlayer player{asset_};
        player.wear(std::vector<std::string_view>{mix_.skins.begin(), mix_.skins.end()});
        if (!player.play(clip.id, {.restart = true, .loop = loop_})) player.clear(0);
        player.advance(clip.played);
        player.blend(pose);
    }

    const Asset& asset_;
    const Skeleton& skeleton_;
    const MixArguments& mix_;
    std::optional<bool> loop_;
    std::vector<AttachmentSetId> sets_;
    PlayingClip main_;
    PlayingClip fading_;
    std::vector<PlayingClip> layers_;
    LocalPose faded_to_;
};

}  // namespace

SkeletonPose pose_skeleton(const Source& source, const Asset& asset, const PoseArguments& arguments) {
    if (asset.skeleton() == nullptr) fail(source.path, "there is no skeleton to pose; `kineo dump` prints its frames");
    Mixer mixer{source, asset, arguments};
    SkeletonPose pose;
    if (asset.skeleton()->physics_settings.empty()) {
        mixer.blend_earlier_by({}, pose.local);
        solve(pose);
        return pose;
    }

    constexpr Flicks step = Flicks{std::chrono::seconds{1}} / 60;
    const Flicks end = from_seconds(arguments.at);
    if (const std::size_t limit = source.options.limits.movie_frames; static_cast<std::size_t>(end / step) > limit) {
        fail(source.path, fmt::format("physics would take more steps than the limit movie_frames={}", limit));
    }
    PhysicsState physics;
    for (Flicks now{}, before{};; before = std::exchange(now, std::min(now + step, end))) {
        mixer.blend_earlier_by(end - now, pose.local);
        mixer.reset_physics(physics, before, now);
        step_physics(pose, physics, now);
        if (now == end) return pose;
    }
}

}  // namespace kineo::cli

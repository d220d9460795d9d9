#include <algorithm>

#include "kineo/skeleton/blend.hpp"
#include "skeleton/solve/constraints.hpp"

namespace kineo::detail::solving {
namespace {

Flicks slider_time(const ConstraintRun& run, const SliderSettings& settings, Flicks duration) {
    float seconds = run.values.time;
    if (run.target != BoneId::none) {
        const float read =
            read_property(run.tree, run.target, settings.property, settings.local, TransformSettings{}.offsets);
        seconds = settings.to + (read - settings.from) * settings.scale;
        if (!settings.loop) seconds = std::max(seconds, 0.F);
    }
    const Flicks time = from_seconds(seconds);
    if (!settings.loop) return std::min(time, duration);
    if (duration == Flicks{}) return {};
    const Flicks rest = time % duration;
    return rest < Flicks{} ? rest + duration : rest;
}

}  // namespace

void run_slider(const ConstraintRun& run, const SliderSettings& settings) {
    LocalPose& working = run.tree.pose().memory.working;
    const Clip& clip = working.asset.clip(settings.clip);
    const auto for_each_keyed_bone = [&](void (BoneTree::*action)(BoneId)) {
        for (const SkeletonTimeline& timeline : slice(run.tree.skeleton().timelines, clip.timelines)) {
            if (timeline.channel <= Channel::inherit) (run.tree.*action)(BoneId{timeline.target});
        }
    };
    for_each_keyed_bone(&BoneTree::begin_write);
    if (run.values.mix != 0) {
        apply_clip(working, {settings.clip, slider_time(run, settings, clip.duration), !settings.loop}, run.values.mix,
                   settings.additive ? LayerMode::add : LayerMode::replace_wound);
    }
    for_each_keyed_bone(&BoneTree::end_write);
}

}  // namespace kineo::detail::solving

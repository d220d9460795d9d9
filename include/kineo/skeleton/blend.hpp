#pragma once

#include <cstdint>
#include <span>

#include "kineo/skeleton/local_pose.hpp"

// Sampling and blending, for a game that keeps its own clocks. `SkeletonPlayer` is built from these. Each is a pure
// function of its arguments.
namespace kineo {

/// A moment in a clip.
struct ClipTime {
    ClipId clip = ClipId::none;  ///< One that the asset lacks sets nothing.
    Flicks time{};               ///< Within one pass.
    bool last_pass = false;      ///< No pass follows: see `SkeletonTimeline::closes_loop`.
};

/// How a clip is laid over a pose.
enum class LayerMode : std::uint8_t {
    replace,       ///< Each value moves towards the clip's. A rotation goes the short way round.
    add,           ///< Bones and deforms gain the clip's difference from the setup pose. The rest is as in `replace`.
    replace_wound  ///< As `replace`, but a rotation is blended like any number, through whole turns.
};

/// Makes `pose` the asset's setup pose, wearing `sets` over the default set, lowest first. Ids that the skeleton lacks
/// are ignored. If the asset has no skeleton, the pose is empty.
void set_to_setup(LocalPose& pose, const Asset& asset, std::span<const AttachmentSetId> sets = {});

/// Lays a clip over the pose, with a weight from 0 to 1. What the clip does not set at that time stays. What cannot be
/// blended, such as an attachment or the draw order, is set whatever the weight.
void apply_clip(LocalPose& pose, const ClipTime& at, float weight = 1, LayerMode mode = LayerMode::replace);

/// Moves every value of `pose` towards that of `other`, as in a cross-fade. What cannot be blended comes from `other`.
/// Does nothing unless both pose the same asset.
void blend(LocalPose& pose, const LocalPose& other, float weight);

}  // namespace kineo

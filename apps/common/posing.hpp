#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kineo/skeleton/skeleton_pose.hpp"
#include "source.hpp"

// Poses a skeleton as a command line asks. Times are seconds.
namespace kineo::cli {

/// A cross-fade that is under way.
struct FadeArgument {
    std::string clip;  ///< The one that fades out.
    double time = 0;
    double elapsed = 0;
    double duration = 0;
};

struct LayerArgument {
    std::string clip;
    double time = 0;
    double weight = 1;
    bool additive = false;
};

/// What is worn, and what is mixed with the main clip.
struct MixArguments {
    std::vector<std::string> skins;
    std::optional<FadeArgument> fade;
    std::vector<LayerArgument> layers;  ///< Lowest first.
};

struct PoseArguments {
    std::optional<std::string> clip;  ///< Without one, the setup pose.
    double at = 0;
    std::optional<bool> loop;
    MixArguments mix;
};

/// The solved pose, with physics run from time 0. Fails if the asset has no skeleton, or lacks a clip or a skin.
[[nodiscard]] SkeletonPose pose_skeleton(const Source& source, const Asset& asset, const PoseArguments& arguments);

}  // namespace kineo::cli

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/asset_builder.hpp"

namespace kineo {

/// Which of a sheet's named regions make a clip.
struct RegionClip {
    std::string name{};
    /// Selects the regions named with this and a number: `run` matches `run_07.png`, but not `run fast_01.png`.
    std::string prefix{};
    /// The numbers to use, in order; repeats are allowed. Empty: all of them, ascending.
    std::vector<int> indices{};
    double fps = 24;
    bool loop = true;
};

/// Adds the clip to `sheet`, replacing any of the same name. If no region matches the prefix or one of the indices, it
/// returns an error and changes nothing.
Result<void> add_region_clip(AssetBuilder& sheet, const RegionClip& clip);

}  // namespace kineo

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/asset_builder.hpp"

namespace kineo {

/// Which of a sheet's named regions make a clip.
struct RegionClip {
    std::string name{};
    /// Takes the regions that are named this and then a number: `run` takes `run_07.png`, and leaves `run fast_01.png`.
    std::string prefix{};
    /// The numbers to take, in this order, repeats too. Empty: all of them, from the lowest.
    std::vector<int> indices{};
    double fps = 24;
    bool loop = true;
};

/// Adds the clip to `sheet`, in place of any of its name. If no region has the prefix or one of the indices, that is
/// an error and nothing changes.
Result<void> add_region_clip(AssetBuilder& sheet, const RegionClip& clip);

}  // namespace kineo

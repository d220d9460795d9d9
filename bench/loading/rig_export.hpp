#pragma once

#include <string>

namespace kineo::bench {

/// A made-up character, in the form that Animate's optimised export has. It is the same on every run.
struct RigExport {
    std::string animation;  ///< About 1.5 MB, which bake to about 15,000 parts.
    std::string spritemap;
    int sheet_size = 0;
};

[[nodiscard]] RigExport generate_rig();

}  // namespace kineo::bench

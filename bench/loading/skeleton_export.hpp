#pragma once

#include <string>

namespace kineo::bench {

/// A made-up character, as Spine 4.2 exports one. It is the same on every run.
struct SkeletonExport {
    std::string json;  ///< 65 bones, 20 regions, 10 weighted meshes and 30 clips.
    std::string atlas;
    int page_size = 0;  ///< Of `knight.png`.
};

[[nodiscard]] SkeletonExport generate_skeleton_export();

}  // namespace kineo::bench

#pragma once

#include <vector>

#include "commands.hpp"
#include "framing.hpp"

// What `render` points its camera at.
namespace kineo::cli {

struct Production {
    Subject subject;
    std::vector<Shot> shots;
    bool loops = true;
};

// The arguments must outlive the result. A still has one shot: unless a time was asked for, that of the start of a
// clip, or of the end of a tween or a scene.
[[nodiscard]] Production produce(const Asset& asset, const Source& source, const RenderArguments& arguments,
                                 bool still);
[[nodiscard]] Production produce(const Scene& scene, const Source& source, const RenderArguments& arguments,
                                 bool still);

}  // namespace kineo::cli

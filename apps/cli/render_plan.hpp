#pragma once

#include <vector>

#include "commands.hpp"
#include "measure.hpp"

// What `kineo render` draws, and at which times.
namespace kineo::cli {

struct RenderPlan {
    DrawFunction draw_at;
    std::vector<MovieFrame> movie_frames;
    bool loops = true;
};

// `arguments` must outlive the result. A still has one frame: by default the start of a clip, or the end of a tween or
// a scene.
[[nodiscard]] RenderPlan plan_render(const Asset& asset, const Source& source, const RenderArguments& arguments,
                                     bool still);
[[nodiscard]] RenderPlan plan_render(const Scene& scene, const Source& source, const RenderArguments& arguments,
                                     bool still);

/// The overlay of `--debug`, in lines one `pixel` wide: bounds in blue, shapes in green, points in yellow, the origin
/// in red.
void draw_overlay(const Pose& pose, const Placement& placement, float pixel, DrawList& list);

}  // namespace kineo::cli

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "contact_sheet.hpp"
#include "measure.hpp"

// What `kineo render` draws, and at which times.
namespace kineo::cli {

struct RenderPlan {
    DrawFunction draw_at;
    std::vector<MovieFrame> movie_frames;
    bool loops = true;
};

struct SheetPlan {
    std::string heading;
    std::vector<Caption> captions;
    RenderPlan pictures;  ///< A movie frame for each caption, whose time is its index.
};

/// Draws a clip at a position, as it is at a time or else in the given frame.
using ClipDrawFunction = std::function<void(Vec2 position, Flicks time, std::optional<std::uint32_t> frame, DrawList&)>;

// `arguments` must outlive the result. A still has one frame: by default the start of a clip, or the end of a tween or
// a scene.
[[nodiscard]] RenderPlan plan_render(const Asset& asset, const Source& source, const RenderArguments& arguments,
                                     bool still);
[[nodiscard]] RenderPlan plan_render(const Scene& scene, const Source& source, const RenderArguments& arguments,
                                     bool still);
[[nodiscard]] SheetPlan plan_sheet(const Asset& asset, const Source& source, const RenderArguments& arguments);
/// As in a scene, the clip's state scales and turns it about its centre. A skeleton with no clip has its
/// setup pose.
[[nodiscard]] ClipDrawFunction clip_draw_function(const Asset& asset, ClipId clip, const Tween& tween,
                                                  const Source& source, const RenderArguments& arguments);

/// The overlay of `--debug`, in lines one `pixel` wide: bounds in blue, shapes in green, points in yellow, the origin
/// in red.
void draw_overlay(const Pose& pose, const Placement& placement, float pixel, DrawList& list);
/// The same, with bones in white.
void draw_overlay(const SkeletonPose& pose, const Placement& placement, float pixel, DrawList& list);

}  // namespace kineo::cli

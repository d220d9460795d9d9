#pragma once

#include <functional>
#include <span>

#include "kineo/draw/draw_list.hpp"
#include "schedule.hpp"

// Measures an animation before it is rendered.
namespace kineo::cli {

/// Adds the animation's sprites at `time` to a list. It is called in several sweeps, each with increasing times.
using DrawFunction = std::function<void(Flicks time, DrawList& list)>;

/// The bounds of everything drawn in any of the frames.
[[nodiscard]] Rect bounds_of(const DrawFunction& draw_at, std::span<const MovieFrame> movie_frames);

/// Whether nothing is rotated and every texel covers a whole number of pixels. It draws into `list`, with that list's
/// view.
[[nodiscard]] bool is_pixel_art(const DrawFunction& draw_at, std::span<const MovieFrame> movie_frames, DrawList& list);

}  // namespace kineo::cli

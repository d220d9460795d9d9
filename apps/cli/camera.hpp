#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "commands.hpp"
#include "schedule.hpp"

namespace kineo::cli {

/// Adds what is seen at a time to a list. It is asked for the same times more than once, each time in rising order.
using Subject = std::function<void(Flicks time, DrawList& list)>;

/// Of all that the subject draws in any of the shots.
[[nodiscard]] Rect extent_of(const Subject& subject, std::span<const Shot> shots);

/// Takes pictures of a subject with the view, scale, sampling and background that were asked for.
class Camera {
public:
    /// `file` is for errors.
    Camera(const Subject& subject, std::span<const Shot> shots, const RenderArguments& arguments,
           std::string_view file);

    [[nodiscard]] Size size() const { return background_.size(); }
    [[nodiscard]] Result<Image> shoot(Flicks time);

private:
    const Subject& subject_;
    DrawList list_;
    Renderer renderer_;
    Canvas background_;
    Canvas canvas_;
};

}  // namespace kineo::cli

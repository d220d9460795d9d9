#pragma once

#include <span>
#include <string_view>

#include "commands.hpp"
#include "framing.hpp"

namespace kineo::cli {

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

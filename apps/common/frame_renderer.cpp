#include "frame_renderer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace kineo::cli {

Result<Size> Framing::size(const Limits& limits) const {
    const auto pixels = [&](float length) {
        const double exact = static_cast<double>(length) * scale;
        return std::max(1.0, is_explicit ? std::round(exact) : std::ceil(exact - 0.01));
    };
    const double width = pixels(area.width);
    const double height = pixels(area.height);
    const auto make_error = [&](std::string_view why) {
        return Diagnostic{Severity::error,
                          {file},
                          fmt::format("a picture of {}x{} {}; choose a smaller scale or view", width, height, why),
                          Cause::over_limit};
    };
    if (!(width * height <= static_cast<double>(limits.image_pixels)))
        return make_error(fmt::format("passes the limit image_pixels={}", limits.image_pixels));
    if (std::max(width, height) > std::numeric_limits<int>::max()) return make_error("has too long a side");
    return Size{static_cast<int>(width), static_cast<int>(height)};
}

FrameRenderer::FrameRenderer(const DrawFunction& draw_at, std::span<const MovieFrame> movie_frames,
                             const Framing& framing, Canvas background, std::optional<Sampling> sampling,
                             RendererOptions options)
    : draw_at_{draw_at},
      file_{framing.file},
      list_{
          {Affine::scaling({framing.scale, framing.scale}) * Affine::translation({-framing.area.x, -framing.area.y})}},
      background_{std::move(background)} {
    options.sampling = sampling.value_or(Sampling::bilinear);
    if (!sampling && is_pixel_art(draw_at, movie_frames, list_)) options.sampling = Sampling::nearest;
    renderer_ = Renderer{options};
}

Result<Image> FrameRenderer::render(Flicks time) {
    list_.clear();
    draw_at_(time, list_);
    canvas_ = background_;
    const Result<void> drawn = renderer_.render(list_, canvas_);
    Diagnostics diagnostics;
    for (Diagnostic diagnostic : drawn.diagnostics()) {
        if (diagnostic.place.file.empty()) diagnostic.place.file = file_;
        diagnostics.add(std::move(diagnostic));
    }
    if (!drawn) return diagnostics;
    return {canvas_.image(), std::move(diagnostics)};
}

}  // namespace kineo::cli

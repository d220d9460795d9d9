#pragma once

#include <optional>
#include <span>
#include <string>

#include "kineo/render/renderer.hpp"
#include "measure.hpp"

namespace kineo::cli {

/// The area that an image shows, and its scale.
struct Framing {
    std::string file{};  ///< For errors.
    Rect area{};
    float scale = 1;
    /// The user gave the area, so its size in pixels is rounded to nearest. A measured area is rounded up.
    bool is_explicit = false;

    [[nodiscard]] Result<Size> size(const Limits& limits) const;
};

/// Renders the frames of a still or a movie to images.
class FrameRenderer {
public:
    /// Without `sampling`, it picks nearest for pixel art and bilinear otherwise. `options.sampling` is ignored.
    FrameRenderer(const DrawFunction& draw_at, std::span<const MovieFrame> movie_frames, const Framing& framing,
                  Canvas background, std::optional<Sampling> sampling, RendererOptions options);

    [[nodiscard]] Size size() const { return background_.size(); }
    [[nodiscard]] Renderer& renderer() { return renderer_; }
    [[nodiscard]] Result<Image> render(Flicks time);

private:
    const DrawFunction& draw_at_;
    std::string file_;
    DrawList list_;
    Renderer renderer_;
    Canvas background_;
    Canvas canvas_;
};

}  // namespace kineo::cli

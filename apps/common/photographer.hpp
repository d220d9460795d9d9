#pragma once

#include <optional>
#include <span>
#include <string>

#include "framing.hpp"
#include "kineo/render/renderer.hpp"

namespace kineo::cli {

/// What part of a subject's space a picture shows, and how large.
struct Framing {
    std::string file{};  ///< For errors.
    Rect area{};
    float scale = 1;
    /// An area that was asked for is matched as nearly as can be; one that was measured must not be cut short.
    bool is_asked_for = false;

    [[nodiscard]] Result<Size> size(const Limits& limits) const;
};

/// Takes pictures of a subject.
class Photographer {
public:
    /// With no `sampling`, it suits the art in the shots. That of `options` plays no part.
    Photographer(const Subject& subject, std::span<const Shot> shots, const Framing& framing, Canvas background,
                 std::optional<Sampling> sampling, RendererOptions options);

    [[nodiscard]] Size size() const { return background_.size(); }
    [[nodiscard]] Renderer& renderer() { return renderer_; }
    [[nodiscard]] Result<Image> shoot(Flicks time);

private:
    const Subject& subject_;
    std::string file_;
    DrawList list_;
    Renderer renderer_;
    Canvas background_;
    Canvas canvas_;
};

}  // namespace kineo::cli

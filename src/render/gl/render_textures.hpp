#pragma once

#include <memory>
#include <vector>

#include "render/gl/api.hpp"
#include "render/pixel_space.hpp"

namespace kineo::detail::opengl {

/// A framebuffer and its colour attachment.
struct TextureStorage {
    Handle pixels;  ///< A texture if the format can be sampled; otherwise a renderbuffer.
    Handle framebuffer;
    Size size;
    Enum format;
    int idle_renders = 0;
};

/// A shared handle to the first `size` pixels of a storage, top row first. It is null if allocation failed, and a pass
/// with a null input has a null result.
struct RenderTexture {
    std::shared_ptr<const TextureStorage> storage{};
    Size size{};

    explicit operator bool() const { return storage != nullptr; }
    [[nodiscard]] Name texture() const { return storage->pixels.name(); }
    [[nodiscard]] Name framebuffer() const { return storage->framebuffer.name(); }
};

/// Reuses storage between layers and frames.
class RenderTexturePool {
public:
    explicit RenderTexturePool(const Api& gl) : gl_{gl} {}

    /// Its pixels are arbitrary. It may change which framebuffer is bound for drawing.
    /// Two formats can be sampled: `gl_rgba8`, for drawing quads on, and `gl_rgba16ui`, for filters and effects, as
    /// OpenGL
    /// ES 3.0 cannot render to floats. Any other can only be blitted to and from.
    [[nodiscard]] RenderTexture take(Size size, Enum format, Diagnostics& diagnostics);
    /// Call it once for each render. It frees storage that has long been unused.
    void age();

private:
    [[nodiscard]] std::shared_ptr<TextureStorage> allocate(Size size, Enum format) const;
    /// These attach to the framebuffer that is bound for drawing.
    [[nodiscard]] Handle attach_texture(Size size, Enum format) const;
    [[nodiscard]] Handle attach_renderbuffer(Size size, Enum format) const;

    const Api& gl_;
    std::vector<std::shared_ptr<TextureStorage>> stored_;  ///< One is free while no `RenderTexture` shares it.
};

}  // namespace kineo::detail::opengl

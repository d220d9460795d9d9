#pragma once

#include <string_view>

#include "kineo/backends/gl.hpp"
#include "render/gl/api.hpp"
#include "render/texture_cache.hpp"

namespace kineo::detail::opengl {

struct GpuTexture {
    gl::TextureObject object{};
    Handle owned{};  ///< Empty if the game owns the texture.
};

/// Uploads textures into the shared cache.
class Textures {
public:
    Textures(const Api& gl, const RendererOptions& options) : gl_{gl}, cache_{options} {}

    [[nodiscard]] TextureCache<Loaded<GpuTexture>>& cache() { return cache_; }
    [[nodiscard]] CachedTexture<GpuTexture> load(TextureRef ref);

    void set(std::string_view path, const Image& image);
    void set(std::string_view path, const gl::TextureObject& object);

private:
    /// Returns the path's OpenGL texture if it was set or pinned, so that its name can be kept.
    [[nodiscard]] Handle forget_and_take(std::string_view path);
    /// Uploads into `texture`, or into a new one if that is empty.
    [[nodiscard]] Result<GpuTexture> upload(const Texture& source, Image image, Handle texture = {}) const;

    const Api& gl_;
    TextureCache<Loaded<GpuTexture>> cache_;
};

}  // namespace kineo::detail::opengl

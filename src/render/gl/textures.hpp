#pragma once

#include <string_view>

#include "kineo/backends/gl.hpp"
#include "render/gl/api.hpp"
#include "render/texture_cache.hpp"

namespace kineo::detail::opengl {

/// A texture as OpenGL has it.
struct GpuTexture {
    gl::TextureObject object{};
    Object owned{};  ///< Empty if it is the game's.
};

/// Uploads textures into the shared cache.
class Textures {
public:
    Textures(const Api& gl, const RendererOptions& options) : gl_{gl}, cache_{options} {}

    [[nodiscard]] TextureCache<Loaded<GpuTexture>>& cache() { return cache_; }
    [[nodiscard]] CachedTexture<GpuTexture> load(const Texture& texture);

    void set(std::string_view path, const Image& image);
    void set(std::string_view path, const gl::TextureObject& object);

private:
    /// Forgets the path, but for an OpenGL texture whose name the caller may have.
    [[nodiscard]] Object take(std::string_view path);
    /// Into `texture`, or a new one if that is empty.
    [[nodiscard]] Result<GpuTexture> upload(std::string_view path, Image image, Object texture = {}) const;

    const Api& gl_;
    TextureCache<Loaded<GpuTexture>> cache_;
};

}  // namespace kineo::detail::opengl

#pragma once

#include <string_view>

#include "kineo/backends/gl.hpp"
#include "render/gl/api.hpp"
#include "render/texture_cache.hpp"

namespace kineo::detail::opengl {

/// A texture as OpenGL has it.
struct Sheet {
    gl::TextureObject object{};
    Object owned{};  ///< Empty if it is the game's.
};

/// What each texture is drawn from.
class Textures {
public:
    Textures(const Api& gl, const RendererOptions& options) : gl_{gl}, options_{options} {}

    void release_unused(const DrawList& list) { cache_.release_unused(list); }
    const Result<Sheet>& load(const Texture& texture);
    /// For one whose name the caller is given.
    void pin(const Texture& texture) { cache_.pin(texture); }

    void set(std::string_view path, const Image& image);
    void set(std::string_view path, const gl::TextureObject& object);
    void forget(std::string_view path) { cache_.forget(path); }

private:
    /// Forgets the path, but for an OpenGL texture whose name the caller may have.
    [[nodiscard]] Object take(std::string_view path);
    /// Into `texture`, or a new one if that is empty.
    [[nodiscard]] Result<Sheet> upload(std::string_view path, Image image, Object texture = {}) const;

    const Api& gl_;
    const RendererOptions& options_;
    TextureCache<Loaded<Sheet>> cache_;
};

}  // namespace kineo::detail::opengl

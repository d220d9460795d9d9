#pragma once

#include <map>
#include <string>

#include "backends/gl/api.hpp"
#include "kineo/backends/gl.hpp"
#include "raster/texture_source.hpp"

namespace kineo::detail::opengl {

/// What each path is drawn from.
class Textures {
public:
    struct Loaded {
        gl::TextureObject object{};
        Diagnostics failure{};
        /// A reload fills the same texture again, as the caller may have it bound.
        Object owned{};
        TextureSource source{};
    };

    Textures(const Api& gl, const RendererOptions& options) : gl_{gl}, options_{options} {}

    const Loaded& load(const Texture& texture);
    void set(std::string_view path, const Image& image);
    void set(std::string_view path, const gl::TextureObject& object);
    void forget(std::string_view path) { loaded_.erase(std::string{path}); }

private:
    void upload(std::string_view path, Image image, Loaded& loaded) const;

    const Api& gl_;
    const RendererOptions& options_;
    std::map<std::string, Loaded, std::less<>> loaded_;
};

}  // namespace kineo::detail::opengl

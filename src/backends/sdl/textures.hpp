#pragma once

#include <map>
#include <string>

#include "backends/sdl/blending.hpp"
#include "backends/sdl/report.hpp"
#include "raster/texture_source.hpp"

namespace kineo::detail::sdl {

/// A texture as SDL has it.
struct Sheet {
    SDL_Texture* handle = nullptr;  ///< Null if it could not be read, or if SDL cannot hold it.
    Size size{};
    Alpha alpha = Alpha::premultiplied;
    Diagnostics failure{};
    OwnedTexture owned{};

    [[nodiscard]] bool is_the_games() const { return handle != nullptr && !owned; }
};

/// Keeps the textures of SDL and of the CPU renderer in step. Each side reads only those that it draws.
class Textures {
public:
    Textures(SDL_Renderer* renderer, const RendererOptions& options)
        : renderer_{renderer}, options_{options}, cpu_{options} {}

    [[nodiscard]] const Sheet& sheet(const Texture& texture);
    /// The CPU renderer, once it has a copy of each texture of the game's that `list` uses.
    [[nodiscard]] Renderer& cpu_renderer_for(const DrawList& list, Report& report);

    void set(std::string_view path, const Image& image);
    void set(std::string_view path, SDL_Texture* texture);
    void forget(std::string_view path);

private:
    struct Entry {
        Sheet sheet{};
        TextureSource source{};
        bool read_back = false;
    };

    [[nodiscard]] Sheet uploaded(const Image& image) const;

    SDL_Renderer* renderer_;
    RendererOptions options_;
    Renderer cpu_;
    std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace kineo::detail::sdl

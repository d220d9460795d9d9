#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "render/cpu/cpu_texture.hpp"
#include "render/sdl/blending.hpp"
#include "render/sdl/texel_edges.hpp"
#include "render/texture_cache.hpp"

namespace kineo::detail::sdl {

/// A texture as SDL has it.
struct Sheet {
    SDL_Texture* handle = nullptr;  ///< Null if SDL cannot hold it.
    Size size{};
    Alpha alpha = Alpha::premultiplied;
    OwnedTexture owned{};
    TexelEdges edges_x{};  ///< These two are known only for an owned texture with bilinear sampling.
    TexelEdges edges_y{};

    [[nodiscard]] bool is_the_games() const { return handle != nullptr && !owned; }
};

/// Each texture as SDL draws it and as the CPU does. Either is made only when it is needed.
class Textures {
public:
    Textures(SDL_Renderer* renderer, RendererOptions options) : renderer_{renderer}, options_{std::move(options)} {}

    void release_unused(const DrawList& list) { cache_.release_unused(list); }
    [[nodiscard]] const Result<Sheet>& sheet(const Texture& texture);
    /// A texture of the game's is read back.
    [[nodiscard]] const Result<CpuTexture>& pixels(const Texture& texture);

    void set(std::string_view path, const Image& image);
    void set(std::string_view path, SDL_Texture* texture);
    void forget(std::string_view path) { cache_.forget(path); }

private:
    struct Entry {
        Loaded<Sheet> sheet{};
        Loaded<CpuTexture> pixels{};
    };

    [[nodiscard]] Sheet uploaded(const Image& image) const;
    [[nodiscard]] Result<CpuTexture> read_back(const Sheet& sheet, const std::string& path) const;

    SDL_Renderer* renderer_;
    RendererOptions options_;
    TextureCache<Entry> cache_;
};

}  // namespace kineo::detail::sdl

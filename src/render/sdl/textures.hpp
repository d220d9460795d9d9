#pragma once

#include <string>
#include <string_view>

#include "render/cpu/cpu_texture.hpp"
#include "render/sdl/blending.hpp"
#include "render/sdl/texel_edges.hpp"
#include "render/texture_cache.hpp"

namespace kineo::detail::sdl {

struct GpuTexture {
    SDL_Texture* handle = nullptr;  ///< Null if SDL could not create it.
    Size size{};
    Alpha alpha = Alpha::premultiplied;
    OwnedTexture owned{};
    TexelEdges edges_x{};  ///< Set only for an owned texture uploaded with bilinear sampling.
    TexelEdges edges_y{};

    [[nodiscard]] bool is_borrowed() const { return handle != nullptr && !owned; }
};

/// Fills the shared cache with each texture's GPU form and its form for the CPU fallback, each on first use.
class Textures {
public:
    struct Entry {
        Loaded<GpuTexture> gpu{};
        Loaded<CpuTexture> cpu{};
    };

    Textures(SDL_Renderer* renderer, const RendererOptions& options) : renderer_{renderer}, cache_{options} {}

    [[nodiscard]] TextureCache<Entry>& cache() { return cache_; }
    [[nodiscard]] CachedTexture<GpuTexture> for_gpu(TextureRef ref);
    /// A texture that the game owns is read back from the GPU.
    [[nodiscard]] CachedTexture<CpuTexture> for_cpu(TextureRef ref);

    void set(std::string_view path, const Image& image);
    void set(std::string_view path, SDL_Texture* texture);

private:
    [[nodiscard]] GpuTexture create_gpu_texture(const Image& image, Sampling sampling) const;
    [[nodiscard]] Result<CpuTexture> read_back(const GpuTexture& gpu, const std::string& path) const;

    SDL_Renderer* renderer_;
    TextureCache<Entry> cache_;
};

}  // namespace kineo::detail::sdl

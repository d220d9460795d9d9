#pragma once

#include <memory>
#include <string_view>

#include "kineo/render/renderer.hpp"

// Linking kineo::sdl defines KINEO_SDL_VERSION as the SDL that it was built for.
#ifndef KINEO_SDL_VERSION
struct SDL_Renderer;
struct SDL_Texture;
#elif KINEO_SDL_VERSION == 2
#include <SDL_render.h>
#else
#include <SDL3/SDL_render.h>
#endif

namespace kineo::sdl {

/// Draws through an `SDL_Renderer`. It reads, keeps and frees textures as `kineo::Renderer` does.
///
/// Runs are drawn as geometry, and sampling stays inside each quad's region. What SDL has no means for (layers, add
/// colour, some blends, and all on its software renderer) is drawn by the CPU renderer and handed to SDL as a picture.
/// The target is taken to be opaque or premultiplied, which is what SDL's own blending leaves there.
class Renderer {
public:
    /// Destroy this before `renderer`.
    explicit Renderer(SDL_Renderer* renderer, const RendererOptions& options = {});
    /// One that was moved from draws nothing, and its `render` is an error.
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws over SDL's current target, under its viewport, scale and clip, and leaves all of its state as found.
    /// A texture that cannot be read, or a call that SDL refuses, is an error, and all else is still drawn.
    Result<void> render(const DrawList& list);

    /// Draws the texture of this path from `image`, which may have another resolution than the one authored.
    /// A copy is kept for the CPU renderer.
    void set_texture(std::string_view path, const Image& image);
    /// The same from a texture that stays the game's, and must live until it is replaced or forgotten. Its alpha is
    /// straight, unless its blend mode is now the premultiplied one. The CPU renderer reads it back when it first needs
    /// it, so call this again after changing its pixels. Null forgets it.
    void set_texture(std::string_view path, SDL_Texture* texture);
    /// Overrides `RendererOptions::sampling` for the texture of this path. It can be called before the texture is
    /// loaded, and stays in effect when the texture is replaced, forgotten or reloaded.
    void set_sampling(std::string_view path, Sampling sampling);
    /// Drops the texture, so that it is read again when next needed.
    void forget_texture(std::string_view path);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo::sdl

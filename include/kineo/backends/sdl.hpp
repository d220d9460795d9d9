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

/// Draws through an `SDL_Renderer`. It loads and frees textures as `kineo::Renderer` does.
///
/// Runs, hit flashes and two-colour tints are drawn on the GPU, and sampling stays inside each quad's region. What SDL
/// cannot do (layers, other colour transforms, some blends, and everything on its software renderer) is drawn by the
/// CPU renderer and uploaded. The target must be opaque or premultiplied, as SDL's own blending leaves it.
class Renderer {
public:
    /// Destroy this before `renderer`.
    explicit Renderer(SDL_Renderer* renderer, const RendererOptions& options = {});
    /// After a move, `other` draws nothing and its `render` returns an error.
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws `list` on SDL's current target, with its viewport, scale and clip, and leaves SDL's state unchanged. An
    /// unreadable texture or a failed SDL call is an error, and everything else is still drawn.
    Result<void> render(const DrawList& list);

    /// Loads now the textures that `asset` is drawn with in `skin`, so that its first draw does not wait for them. They
    /// stay as if they had been drawn. An unreadable one is an error, and the others are still loaded.
    Result<void> preload(const Asset& asset, const Skin& skin = {});
    /// Uses `image` for the texture of this path. Its resolution may differ from the authored one. A copy is kept for
    /// the CPU renderer.
    void set_texture(std::string_view path, const Image& image);
    /// Uses a texture that the game owns, which must live until it is replaced or forgotten. Its alpha is taken as
    /// straight unless it has the premultiplied blend mode at this call. The CPU renderer reads it back once, so call
    /// this again after changing its pixels. Null is the same as `forget_texture`.
    void set_texture(std::string_view path, SDL_Texture* texture);
    /// Overrides `RendererOptions::sampling` for the texture of this path. It can be called before the texture is
    /// loaded, and stays in effect when the texture is replaced, forgotten or reloaded.
    void set_sampling(std::string_view path, Sampling sampling);
    /// Frees the texture of this path, so that it is loaded again on its next use.
    void forget_texture(std::string_view path);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo::sdl

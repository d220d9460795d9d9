#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "kineo/draw/draw_list.hpp"
#include "kineo/io/files.hpp"
#include "kineo/model/parallel.hpp"
#include "kineo/render/canvas.hpp"

namespace kineo {

/// Options for the CPU, SDL and OpenGL renderers.
struct RendererOptions {
    Sampling sampling = Sampling::bilinear;  ///< Unless `Texture::sampling` or `set_sampling` says otherwise.
    const Files* files = &disk();  ///< Where textures are read from. Never null; it must outlive the renderer.
    Limits limits{};               ///< Bounds on the size of textures and layers, and on the work of one render.
    ParallelFor parallel_for{};    ///< Runs CPU drawing on your threads. The pixels are the same without it.
};

/// The software renderer. It loads each texture on first use, and frees it in a `render` after the last asset or skin
/// that uses it is destroyed. It keeps its working memory, so a steady render allocates nothing. It is not thread-safe.
///
/// A quad covers the pixels whose centres it holds. Sampling stays inside the quad's region, so its neighbours on the
/// sheet never bleed in. A triangle covers the same way, and samples anywhere on its texture.
class Renderer {
public:
    explicit Renderer(const RendererOptions& options = {});
    /// After a move, `other` draws nothing and its `render` returns an error.
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws `list` on top of the canvas's contents. An unreadable texture or a layer over the `Limits` is an error,
    /// and everything else is still drawn. A list over `Limits::render_work` is an error too, and only a small part of
    /// it is drawn. A quad or a triangle with a corner that is not finite is skipped.
    Result<void> render(const DrawList& list, Canvas& canvas);

    /// Loads now the textures that `asset` is drawn with in `skin`, so that its first draw does not wait for them. They
    /// stay as if they had been drawn. An unreadable one is an error, and the others are still loaded.
    Result<void> preload(const Asset& asset, const Skin& skin = {});
    /// Uses `image` for the texture of this path, until it is replaced or forgotten. Its resolution may differ from the
    /// authored one.
    void set_texture(std::string_view path, const Image& image);
    /// Overrides any other sampling for the texture of this path. It can be called before the texture is
    /// loaded, and stays in effect when the texture is replaced, forgotten or reloaded.
    void set_sampling(std::string_view path, Sampling sampling);
    /// Frees the texture of this path, so that it is loaded again on its next use.
    void forget_texture(std::string_view path);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo

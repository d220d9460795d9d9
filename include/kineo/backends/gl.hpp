#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "kineo/render/renderer.hpp"

namespace kineo::gl {

/// The part of the bound framebuffer to draw in. One unit of the list is one pixel, and (0, 0) is the top-left.
struct Viewport {
    Size size{};  ///< In pixels.
    int x = 0;    ///< As `glViewport` takes them: in a window, from the bottom-left.
    int y = 0;    ///< See `x`.
    /// False is right for a window. True puts the top of the picture in row 0, as in an `Image`: use it to render to a
    /// texture, or before `glReadPixels`.
    bool top_row_first = false;
};

/// Whether a texture's colours have been multiplied by its alpha.
enum class Alpha : bool { straight, premultiplied };

/// A `GL_TEXTURE_2D` with the top of its picture in the first row.
struct TextureObject {
    unsigned name = 0;              ///< From `glGenTextures`.
    Size size{};                    ///< In texels.
    Alpha alpha = Alpha::straight;  ///< How its colours are stored.
};

/// Draws the same pictures as `kineo::Renderer`, with OpenGL 3.3 or OpenGL ES 3.0. It loads and frees textures in the
/// same way.
///
/// Its context must be current for every call except `abandon`, and when it is destroyed or assigned to. Each call
/// restores the context's state, and depends only on the bound draw framebuffer.
class Renderer {
public:
    /// `loader` finds a function by its name, as `SDL_GL_GetProcAddress` and `glfwGetProcAddress` do. It is not kept.
    template <class Loader>
    [[nodiscard]] static Result<Renderer> create(Loader loader, const RendererOptions& options = {}) {
        return create_with([&](const char* name) { return reinterpret_cast<Function>(loader(name)); }, options);
    }

    /// After a move, `other` draws nothing and its `render` returns an error.
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws `list` on top of the framebuffer's contents, as premultiplied colour. An unreadable texture, or a layer
    /// over the pixel limit or too large for the GPU, is an error, and everything else is still drawn.
    Result<void> render(const DrawList& list, const Viewport& viewport);

    /// Loads now the textures that `asset` is drawn with in `skin`, so that its first draw does not wait for them. They
    /// stay as if they had been drawn. An unreadable one is an error, and the others are still loaded.
    Result<void> preload(const Asset& asset, const Skin& skin = {});
    /// Uses `image` for the texture of this path. Its resolution may differ from the authored one.
    void set_texture(std::string_view path, const Image& image);
    /// Uses a texture that the game owns. The renderer never changes or deletes it.
    void set_texture(std::string_view path, const TextureObject& texture);
    /// Overrides `RendererOptions::sampling` for the texture of this path. It can be called before the texture is
    /// loaded, and stays in effect when the texture is replaced, forgotten or reloaded.
    void set_sampling(std::string_view path, Sampling sampling);
    /// Frees the texture of this path, so that it is loaded again on its next use.
    void forget_texture(std::string_view path);
    /// Returns the OpenGL texture for `texture`, loading it if needed. One that the renderer creates is premultiplied
    /// and belongs to the renderer. It lives until its path is set, forgotten or reloaded, even if no asset uses it.
    Result<TextureObject> texture_object(const Texture& texture);

    /// Call this if the context was lost or destroyed. It frees the renderer's memory without any OpenGL call, and
    /// leaves the renderer as if it had been moved from.
    void abandon();

private:
    using Function = void (*)();
    struct Impl;

    explicit Renderer(std::unique_ptr<Impl> impl);
    static Result<Renderer> create_with(const std::function<Function(const char*)>& loader,
                                        const RendererOptions& options);

    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo::gl

#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "kineo/render/renderer.hpp"

namespace kineo::gl {

/// The part of the bound framebuffer to draw in. A list's unit is one of its pixels, and the list's (0, 0) is its
/// top-left.
struct Viewport {
    Size size{};
    int x = 0;  ///< As `glViewport` takes them: in a window, from the bottom-left.
    int y = 0;
    /// False stands the picture upright in a window. True puts its top in the lowest row, as an `Image` has it: for a
    /// texture that is drawn like any other, or for `glReadPixels`.
    bool top_row_first = false;
};

/// Whether a texture's colours have been multiplied by its alpha.
enum class Alpha : bool { straight, premultiplied };

/// A `GL_TEXTURE_2D` with the top of its picture in the first row.
struct TextureObject {
    unsigned name = 0;
    Size size{};
    Alpha alpha = Alpha::straight;
};

/// Draws what `kineo::Renderer` draws, with OpenGL 3.3 or OpenGL ES 3.0. It reads, keeps and frees textures as that
/// does.
///
/// The context that it was created in must be current for every call but `abandon`, and when it is destroyed or
/// assigned to. Each call leaves the context's state as it found it, and depends on none of it but the framebuffer that
/// is bound for drawing.
class Renderer {
public:
    /// `loader` finds a function by its name, as `SDL_GL_GetProcAddress` and `glfwGetProcAddress` do. It is not kept.
    template <class Loader>
    [[nodiscard]] static Result<Renderer> create(Loader loader, const RendererOptions& options = {}) {
        return create_with([&](const char* name) { return reinterpret_cast<Function>(loader(name)); }, options);
    }

    /// One that was moved from draws nothing, and its `render` is an error.
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws over what the framebuffer holds, as premultiplied colour. A texture that cannot be read, or a layer over
    /// the limit on pixels or too large for the GPU, is an error, and all else is still drawn.
    Result<void> render(const DrawList& list, const Viewport& viewport);

    /// Draws the texture of this path from `image`, which may have another resolution than the one authored.
    void set_texture(std::string_view path, const Image& image);
    /// The same from a texture of the game's own, which is never changed or deleted.
    void set_texture(std::string_view path, const TextureObject& texture);
    /// Overrides `RendererOptions::sampling` for the texture of this path. It can be called before the texture is
    /// loaded, and stays in effect when the texture is replaced, forgotten or reloaded.
    void set_sampling(std::string_view path, Sampling sampling);
    /// Drops the texture, so that it is read again when next needed.
    void forget_texture(std::string_view path);
    /// What `texture` is drawn from, read now if need be. Those that the renderer makes are premultiplied. They stay
    /// its own, and last until they are set, forgotten or reloaded, even if no asset uses them.
    Result<TextureObject> texture_object(const Texture& texture);

    /// For a context that was lost or destroyed: frees the renderer's memory with no OpenGL call, now or later. It is
    /// then as if moved from.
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

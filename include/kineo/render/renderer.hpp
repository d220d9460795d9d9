#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "kineo/draw/draw_list.hpp"
#include "kineo/io/files.hpp"
#include "kineo/model/parallel.hpp"
#include "kineo/render/canvas.hpp"

namespace kineo {

enum class Sampling : std::uint8_t { nearest, bilinear };

struct RendererOptions {
    Sampling sampling = Sampling::bilinear;
    const Files* files = &disk();  ///< Where textures are read from. Never null; it must outlive the renderer.
    Limits limits{};
    ParallelFor parallel_for{};  ///< Shares out the CPU's drawing. The pixels are the same without it.
};

/// Draws on the CPU. It reads each texture when first needed, and frees it in a `render` after the last asset or skin
/// that uses it has gone. It keeps its working memory, so a steady render allocates nothing. Use one from one thread at
/// a time.
///
/// A quad covers the pixels whose centres it holds. Sampling stays inside the quad's region, so its neighbours on the
/// sheet never bleed in.
class Renderer {
public:
    explicit Renderer(const RendererOptions& options = {});
    /// One that was moved from draws nothing, and its `render` is an error.
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws over what `canvas` holds. A texture that cannot be read, or a layer beyond the `Limits`, is an error,
    /// and all else is still drawn. A list beyond `Limits::render_work` is an error too, and only a little of it is
    /// drawn. A quad with a corner that is not finite draws nothing.
    Result<void> render(const DrawList& list, Canvas& canvas);

    /// Draws the texture of this path from `image`, which may have another resolution than the one authored.
    /// It stays until it is replaced or forgotten.
    void set_texture(std::string_view path, const Image& image);
    /// Overrides `RendererOptions::sampling` for the texture of this path. It can be called before the texture is
    /// loaded, and stays in effect when the texture is replaced, forgotten or reloaded.
    void set_sampling(std::string_view path, Sampling sampling);
    /// Drops the texture, so that it is read again when next needed.
    void forget_texture(std::string_view path);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo

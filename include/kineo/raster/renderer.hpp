#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "kineo/draw/draw_list.hpp"
#include "kineo/io/files.hpp"
#include "kineo/raster/canvas.hpp"

namespace kineo {

enum class Sampling : std::uint8_t { nearest, bilinear };

struct RendererOptions {
    Sampling sampling = Sampling::bilinear;
    const Files* files = &disk();  ///< Where textures are read from.
    Limits limits{};
};

/// Draws on the CPU. It reads each texture when first needed, and keeps it. Use one from one thread at a time.
///
/// A quad covers the pixels whose centres it holds. Sampling stays inside the quad's region, so its neighbours on the
/// sheet never bleed in.
class Renderer {
public:
    explicit Renderer(const RendererOptions& options = {}) : options_{options} {}

    /// Draws over what `canvas` holds. A texture that cannot be read, or a layer over the limit on pixels, is an error,
    /// and all else is still drawn.
    Result<void> render(const DrawList& list, Canvas& canvas);

    /// Draws the texture of this path from `image`, which may have another resolution than the one authored.
    void set_texture(std::string_view path, const Image& image);
    /// Drops the texture, so that it is read again when next needed.
    void forget_texture(std::string_view path);

private:
    struct Loaded {
        Canvas pixels{};
        Diagnostics failure{};
        std::shared_ptr<const Image> made_from{};  ///< A texture's own pixels, which a reload replaces.
        bool given = false;
    };

    const Loaded& load(const Texture& texture);

    RendererOptions options_;
    std::map<std::string, Loaded, std::less<>> textures_;
};

}  // namespace kineo

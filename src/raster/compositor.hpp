#pragma once

#include <cstddef>
#include <vector>

#include "kineo/raster/renderer.hpp"
#include "raster/picture.hpp"
#include "raster/quad_batch.hpp"
#include "raster/render_budget.hpp"
#include "raster/textures.hpp"

namespace kineo::detail {

/// Carries out the commands of draw lists, one list after another in the same memory.
class Compositor {
public:
    Compositor(const RendererOptions& options, TextureCache& textures);

    [[nodiscard]] Diagnostics draw(const DrawList& list, const Bitmap& canvas);

private:
    /// Pixels, and where their top-left is in the list's space, on a whole pixel.
    struct Surface {
        Bitmap pixels{};
        Vec2 origin{};

        [[nodiscard]] Rect area() const;
        /// `part` is whole pixels inside it.
        [[nodiscard]] Bitmap under(const Rect& part) const;
    };

    struct OpenLayer {
        const BeginLayer* begin = nullptr;
        Rect area{};
        std::size_t first = 0;  ///< Where its pixels are in `layer_pixels_`. Those of a mask follow.
        std::size_t end = 0;
        bool in_mask = false;  ///< Whether its mask is being drawn.
    };

    void draw_run(const Run& run);
    /// Null if it cannot be had.
    const Bitmap* pixels_of(const Texture& texture);

    /// False if nothing of it can be drawn.
    bool begin_layer(const BeginLayer& layer);
    void begin_mask();
    void end_layer();
    void draw_isolated(const Surface& content, const BeginLayer& layer);
    [[nodiscard]] Surface surface_of(const OpenLayer& layer, bool mask);
    /// Turns to the innermost open layer, or the canvas.
    void retarget();

    Sampling sampling_;
    std::size_t image_pixels_;
    RenderBudget budget_;
    TextureCache& textures_;
    Workers workers_;
    QuadBatch batch_{workers_};
    Picture picture_{workers_};
    std::vector<OpenLayer> open_;
    std::vector<Pixel> layer_pixels_;

    // Of the list that is being drawn.
    const DrawList* list_ = nullptr;
    Bitmap canvas_;
    Surface surface_;
    Diagnostics diagnostics_;
    std::vector<const TextureCache::Entry*> reported_;
    bool refused_a_layer_ = false;
};

}  // namespace kineo::detail

#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "kineo/render/renderer.hpp"
#include "render/cpu/cpu_texture.hpp"
#include "render/cpu/float_image.hpp"
#include "render/cpu/quad_batch.hpp"
#include "render/cpu/render_budget.hpp"
#include "render/texture_cache.hpp"

namespace kineo::detail {

/// Runs a draw list's commands on a canvas. It reuses its memory from one list to the next.
class Compositor {
public:
    using FindTexture = std::function<CachedTexture<CpuTexture>(TextureRef)>;

    Compositor(const RendererOptions& options, FindTexture find_texture);

    [[nodiscard]] Diagnostics draw(const DrawList& list, Canvas& canvas);

private:
    /// A render target, and the position of its top-left pixel in the list's space.
    struct Surface {
        Bitmap pixels{};
        Vec2 origin{};

        [[nodiscard]] Rect area() const;
        /// The pixels of `part`, which must be whole pixels inside the surface.
        [[nodiscard]] Bitmap under(const Rect& part) const;
    };

    struct OpenLayer {
        const BeginLayer* begin = nullptr;
        Rect area{};
        std::size_t first = 0;  ///< Its range in `layer_pixels_`: the content, then any mask.
        std::size_t end = 0;
        bool in_mask = false;  ///< Whether its mask is being drawn.
    };

    void draw_run(const Run& run);
    void draw_triangles(const Run& run, const Bitmap& texture, Sampling sampling);

    /// False if the layer is skipped: it is off screen, or over a limit.
    bool begin_layer(const BeginLayer& layer);
    void begin_mask();
    void end_layer();
    void draw_isolated(const Surface& content, const BeginLayer& layer);
    [[nodiscard]] Surface surface_of(const OpenLayer& layer, bool mask);
    /// Makes the innermost open layer, or else the canvas, the render target.
    void update_target();

    std::size_t image_pixels_;
    RenderBudget budget_;
    FindTexture find_texture_;
    Workers workers_;
    QuadBatch batch_{workers_};
    FloatImage float_image_{workers_};
    std::vector<OpenLayer> open_;
    std::vector<Pixel> layer_pixels_;

    // State of the current `draw` call.
    const DrawList* list_ = nullptr;
    Bitmap canvas_;
    Surface surface_;
    Diagnostics diagnostics_;
    bool reported_layer_size_ = false;
};

}  // namespace kineo::detail

#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "kineo/render/renderer.hpp"
#include "render/cpu/cpu_texture.hpp"
#include "render/cpu/picture.hpp"
#include "render/cpu/quad_batch.hpp"
#include "render/cpu/render_budget.hpp"
#include "render/texture_cache.hpp"

namespace kineo::detail {

/// Carries out the commands of draw lists, one list after another in the same memory.
class Compositor {
public:
    using FindTexture = std::function<CachedTexture<CpuTexture>(const Texture&)>;

    Compositor(const RendererOptions& options, FindTexture find_texture);

    [[nodiscard]] Diagnostics draw(const DrawList& list, Canvas& canvas);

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

    /// False if nothing of it can be drawn.
    bool begin_layer(const BeginLayer& layer);
    void begin_mask();
    void end_layer();
    void draw_isolated(const Surface& content, const BeginLayer& layer);
    [[nodiscard]] Surface surface_of(const OpenLayer& layer, bool mask);
    /// Turns to the innermost open layer, or the canvas.
    void retarget();

    std::size_t image_pixels_;
    RenderBudget budget_;
    FindTexture find_texture_;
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
    bool refused_a_layer_ = false;
};

}  // namespace kineo::detail

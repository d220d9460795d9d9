#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "render/sdl/quad_batch.hpp"

namespace kineo::detail::sdl {

/// Draws quads and meshes that have added colour, such as a hit flash or a two-colour tint, on the GPU.
///
/// A texel must become min(colour × mul + add, 1) before it is tinted and blended. SDL has no shaders, and adding the
/// silhouette straight onto the target would skip that clamp, which makes soft edges and tinted or faded sprites too
/// bright. So each quad is first drawn, pixel for pixel, into a cell of a target texture, where blending does the
/// clamp; the cell is then drawn in the quad's place. With `a` the texel's alpha, three passes leave in a cell:
///
/// | Pass              | Colour                                  | Alpha |
/// |-------------------|-----------------------------------------|-------|
/// | Fill              | 1 - add                                 | 1     |
/// | Subtract the quad | d = a × max(1 - add - colour × mul, 0)  | 1 - a |
/// | Invert            | a - d = a × min(colour × mul + add, 1)  | a     |
///
/// Triangles may overlap, which that subtraction cannot take. So a run of them is blended into a cleared cell, times
/// `mul`. Subtracting the cell from a × (1 - add) then gives the same d, which is inverted.
///
/// The cells of a whole list are drawn together, so the render target changes only once for each full page of them.
class FlashAtlas {
public:
    FlashAtlas(SDL_Renderer* renderer, QuadBatch& batch) : renderer_{renderer}, batch_{batch} {}

    /// Starts a list, which must stay alive while it is drawn.
    void begin(const DrawList& list, const Viewport& viewport);
    /// Allocates a cell for a quad, if its colour transform can be drawn this way. Call it in draw order.
    void add(std::uint32_t quad, const Material& material);
    /// The same for a run of triangles that has a colour.
    void add(const Run& mesh, const Material& material);

    // After the last `add`, and also in draw order:
    [[nodiscard]] bool contains(std::uint32_t quad) const;
    [[nodiscard]] bool contains(const Run& mesh) const;
    /// Draws the quad or run for which `contains` has just returned true, which must be done. False if SDL fails.
    [[nodiscard]] bool draw(Blend blend);

private:
    struct Cell {
        std::uint32_t quad;
        const Run* mesh;  ///< If it is set, `quad` is unused.
        const ColorTransform* color;
        Material material;
        Rect area{};    ///< Its bounds, in whole pixels of the viewport. Empty if it is off screen.
        Vec2 corner{};  ///< Where that is in the atlas.
        int page = 0;   ///< Pages use the one texture in turn.
    };

    /// `extent` is in pixels of the viewport.
    void place(Cell cell, const Rect& extent);
    [[nodiscard]] Affine to_cell(const Cell& cell) const;
    [[nodiscard]] bool reserve(float side);
    [[nodiscard]] bool draw_page(std::span<const Cell> cells);
    [[nodiscard]] bool draw_quads(std::span<const Cell> cells);
    [[nodiscard]] bool draw_meshes(std::span<const Cell> cells);

    SDL_Renderer* renderer_;
    QuadBatch& batch_;
    GpuTexture atlas_;
    GpuTexture white_;  ///< One texel, for fills.
    bool is_unsupported_ = false;

    const DrawList* list_ = nullptr;
    Viewport viewport_;
    std::vector<Cell> cells_;
    Rect shelf_;  ///< The row of cells that is being filled.
    int last_page_ = 0;
    int drawn_page_ = -1;
    std::size_t next_ = 0;
};

}  // namespace kineo::detail::sdl

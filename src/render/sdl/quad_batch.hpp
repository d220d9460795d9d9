#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "render/sdl/textures.hpp"

namespace kineo::detail::sdl {

/// How some quads are drawn.
struct Material {
    const GpuTexture& texture;
    SDL_BlendMode blend_mode;
    Sampling sampling = Sampling::nearest;
    Vec2 texels_per_uv{1, 1};
};

/// Whether SDL can draw them: it refuses or wraps UVs that are off the texture.
[[nodiscard]] bool is_on_texture(const DrawList& list, const Run& triangles, const Material& material);

/// Turns quads and triangles into SDL geometry. A quad samples nothing outside its region. The vertex buffer is small,
/// so that it stays in the CPU cache until SDL has copied it.
class QuadBatch {
public:
    explicit QuadBatch(SDL_Renderer* renderer);

    /// Takes four vertices for each quad, ordered as in a `DrawList`. `scale` is the viewport's.
    [[nodiscard]] bool draw(std::span<const Vertex> vertices, const Material& material, Vec2 scale = {1, 1});
    /// Their UVs are on the texture. They are moved by `matrix`, and `color`, faded by each vertex, replaces its own.
    [[nodiscard]] bool draw_triangles(const DrawList& list, Range triangles, const Material& material, Vec2 scale,
                                      const Affine& matrix = {}, std::optional<Color> color = {});

private:
    struct UvMapping;
    struct ClampedSides;
    using QuadView = std::span<const Vertex, 4>;

    void add_inset(QuadView quad, const UvMapping& mapping, float inset, Vec2 nudge);
    void add_clamped(QuadView quad, const UvMapping& mapping, const ClampedSides& sides);
    void add(const Quad& corners, Color color, Vec2 uv_from, Vec2 uv_to);
    [[nodiscard]] bool submit(const Material& material);
    /// With no `indices`, each three vertices are a triangle.
    [[nodiscard]] bool submit(const Material& material, int vertices, std::span<const int> indices);

    SDL_Renderer* renderer_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::size_t quads_ = 0;
};

}  // namespace kineo::detail::sdl

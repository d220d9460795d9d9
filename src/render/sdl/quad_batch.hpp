#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "render/sdl/textures.hpp"

namespace kineo::detail::sdl {

/// Turns quads into SDL geometry that samples nothing outside their regions. They pass through a buffer that is small
/// enough to stay in the cache until SDL has taken them.
class QuadBatch {
public:
    QuadBatch(SDL_Renderer* renderer, Sampling sampling);

    /// With the blend mode that the run's sheet has now. `scale` is the viewport's.
    [[nodiscard]] bool draw(const DrawList& list, const Run& run, const Sheet& sheet, Vec2 scale);

private:
    struct Mapping;
    struct Rims;
    using QuadView = std::span<const Vertex, 4>;

    void add_inset(QuadView quad, const Mapping& mapping, float inset, Vec2 nudge);
    void add_clamped(QuadView quad, const Mapping& mapping, const Rims& rims);
    void add(const Quad& corners, Color color, Vec2 uv_from, Vec2 uv_to);
    [[nodiscard]] bool submit(SDL_Texture* texture);

    SDL_Renderer* renderer_;
    Sampling sampling_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::size_t quads_ = 0;
};

}  // namespace kineo::detail::sdl

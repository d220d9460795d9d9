#pragma once

#include "render/cpu/compositor.hpp"
#include "render/errors.hpp"
#include "render/sdl/command_range.hpp"
#include "render/sdl/textures.hpp"

namespace kineo::detail::sdl {

/// Draws what SDL cannot with the CPU renderer, at the target's resolution, and uploads the result. The canvas starts
/// clear if SDL can blend it onto the target. Otherwise it starts as a copy of the target and replaces it, which waits
/// for the GPU.
class CpuFallback {
public:
    CpuFallback(SDL_Renderer* renderer, const RendererOptions& options, Textures& textures);

    void draw(const CommandRange& range, const Viewport& viewport, Diagnostics& errors);

private:
    /// Makes the texture at least this large.
    [[nodiscard]] bool reserve(Size size);
    [[nodiscard]] bool read_backdrop(const Viewport& viewport, Vec2 corner, Canvas& canvas) const;
    [[nodiscard]] bool draw_canvas(const Canvas& canvas, const Rect& area, Vec2 scale) const;

    SDL_Renderer* renderer_;
    Compositor compositor_;
    OwnedTexture texture_;
    DrawList list_;
};

}  // namespace kineo::detail::sdl

#pragma once

#include <vector>

#include "render/gl/device.hpp"
#include "render/gl/quad_buffers.hpp"
#include "render/gl/textures.hpp"

namespace kineo::detail::opengl {

/// Runs a draw list's commands. Its quads must have been uploaded to `quads`. Errors go to the device's diagnostics.
class Compositor {
public:
    Compositor(const DrawList& list, Device& device, const QuadBuffers& quads, Textures& textures, const Limits& limits)
        : list_{list}, device_{device}, quads_{quads}, textures_{textures}, limits_{limits} {}

    /// Draws from command `at` up to the `BeginMask` or `EndLayer` that ends the sequence, and returns that one's
    /// index.
    std::size_t draw(std::size_t at, const Surface& surface);

private:
    /// Quads that do not overlap, and so can share one copy of the backdrop.
    struct Batch {
        Range quads{};
        Rect bounds{};
    };

    void draw_run(const Run& run, const Surface& surface);
    [[nodiscard]] Batch batch_from(std::uint32_t first, std::uint32_t end);

    void draw_layer(const BeginLayer& layer, std::size_t content, const Surface& surface);
    void draw_isolated(const BeginLayer& layer, std::size_t content, const Surface& surface);
    void draw_with_effects(const BeginLayer& layer, std::size_t content, const Surface& surface);
    void draw_masked(const BeginLayer& layer, std::size_t content, const Surface& surface);
    /// Draws the commands from `content` on a cleared texture. The result is null if the area is empty or too large.
    [[nodiscard]] RenderTexture render_to_texture(std::size_t content, const Rect& area);
    [[nodiscard]] bool is_drawable(const Rect& area);

    const DrawList& list_;
    Device& device_;
    const QuadBuffers& quads_;
    Textures& textures_;
    const Limits& limits_;
    std::vector<Rect> batched_;
};

}  // namespace kineo::detail::opengl

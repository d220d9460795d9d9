#pragma once

#include <map>
#include <utility>

#include "render/gl/program.hpp"
#include "render/gl/render_textures.hpp"
#include "render/gl/state.hpp"
#include "render/gl/surface.hpp"

namespace kineo::detail::opengl {

/// Whether fixed-function blending has this mode. The others blend in a shader, from a copy of the backdrop.
[[nodiscard]] bool is_built_in(Blend blend);

/// The programs and render textures of one context, and the basic drawing operations. Each operation needs a live
/// `DrawState`.
class Device {
public:
    /// Builds every program now, so that no frame waits for one.
    Device(const Api& gl);

    /// The sampler to construct a `DrawState` with.
    [[nodiscard]] Name sampler() const { return sampler_.name(); }
    /// The errors since the last `finish`.
    [[nodiscard]] Diagnostics& diagnostics() { return diagnostics_; }
    /// Call it after each render, and after construction. Returns the errors and clears them.
    [[nodiscard]] Diagnostics finish();

    [[nodiscard]] RenderTexture cleared_texture(Size size);
    /// Copies these pixels of the surface, keeping their framebuffer coordinates.
    [[nodiscard]] RenderTexture copy_backdrop(const Surface& surface, const Rect& pixels);
    /// Copies these pixels to a texture of their own size, top row first.
    [[nodiscard]] RenderTexture copy(const Surface& surface, const Rect& pixels);

    /// Runs `shader` on each pixel of a new texture. `inputs` are bound to its samplers `source` and `other`.
    [[nodiscard]] RenderTexture make(Size size, Enum format, const Shader& shader,
                                     std::initializer_list<RenderTexture> inputs, Uniforms uniforms);
    /// The same, with 16-bit precision and the first input's size.
    [[nodiscard]] RenderTexture pass(const Shader& shader, std::initializer_list<RenderTexture> inputs,
                                     Uniforms uniforms = {}) {
        return make(inputs.begin()->size, gl_rgba16ui, shader, inputs, uniforms);
    }

    /// Binds `shader` and sets the viewport to the part of `area` that is on the surface. The shader's `place()` counts
    /// from the top-left of `area`. It blends with `under` if that is given; otherwise fixed-function blending is used.
    Program& begin_draw(const Shader& shader, const Surface& surface, const Rect& area, Blend blend,
                        const RenderTexture& under);
    void bind(Unit unit, Name texture) const;
    /// Draws one quad over the whole viewport.
    void draw_fullscreen() const;

private:
    [[nodiscard]] RenderTexture copy_in_place(Name framebuffer, const Box& box, Enum format);
    Program& use(const Shader& shader, Name framebuffer, const Box& box);

    const Api& gl_;
    Handle sampler_{gl_, gl_.gen_samplers, gl_.delete_samplers};
    Handle no_vertices_{gl_, gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    std::map<const Shader*, Program> programs_;
    RenderTexturePool pool_{gl_};
    Diagnostics diagnostics_;
    bool reported_copy_error_ = false;
};

}  // namespace kineo::detail::opengl

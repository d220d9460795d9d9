#pragma once

#include <map>
#include <utility>

#include "render/gl/pictures.hpp"
#include "render/gl/program.hpp"
#include "render/gl/state.hpp"
#include "render/gl/surface.hpp"

namespace kineo::detail::opengl {

/// Whether the GPU's own blending can do this. The other modes need a copy of what is under them.
[[nodiscard]] bool is_built_in(Blend blend);

/// The programs and pictures of one context, and the steps that all drawing is made of. Each step needs a `DrawState`.
class Device {
public:
    /// Builds every program now, so that no frame waits for one.
    Device(const Api& gl);

    /// What a `DrawState` is to be made with.
    [[nodiscard]] Name sampler() const { return sampler_.name(); }
    /// What has gone wrong since `finish`.
    [[nodiscard]] Diagnostics& diagnostics() { return diagnostics_; }
    /// Ends a render, or the making of the device.
    [[nodiscard]] Diagnostics finish();

    [[nodiscard]] Picture clear_picture(Size size);
    /// A copy of these pixels of the surface, each in the place that it has in the framebuffer.
    [[nodiscard]] Picture under(const Surface& surface, const Rect& pixels);
    /// The same as an ordinary picture.
    [[nodiscard]] Picture copy(const Surface& surface, const Rect& pixels);

    /// Makes a picture by running `shader` on each of its pixels. `inputs` are its `source` and its `other`.
    [[nodiscard]] Picture make(Size size, Depth depth, const Shader& shader, std::initializer_list<Picture> inputs,
                               Uniforms uniforms);
    /// The same for a fine picture of the first input's size.
    [[nodiscard]] Picture pass(const Shader& shader, std::initializer_list<Picture> inputs, Uniforms uniforms = {}) {
        return make(inputs.begin()->size, Depth::fine, shader, inputs, uniforms);
    }

    /// Gets ready to draw with `shader` on as much of `area` as the surface has. Its `place()` counts from the top-left
    /// of `area`. If `under` is given, the shader blends; if not, the GPU does.
    Program& aim(const Shader& shader, const Surface& surface, const Rect& area, Blend blend, const Picture& under);
    void bind(Unit unit, Name texture) const;
    /// Draws on all that is aimed at.
    void cover() const;

private:
    [[nodiscard]] Picture copy_in_place(Name framebuffer, const Box& box, Enum format);
    Program& use(const Shader& shader, Name framebuffer, const Box& box);

    const Api& gl_;
    Object sampler_{gl_, gl_.gen_samplers, gl_.delete_samplers};
    Object no_vertices_{gl_, gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    std::map<const Shader*, Program> programs_;
    PicturePool pictures_{gl_};
    Diagnostics diagnostics_;
    bool refused_a_copy_ = false;
};

}  // namespace kineo::detail::opengl

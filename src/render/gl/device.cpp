#include "render/gl/device.hpp"

#include <algorithm>
#include <optional>

#include "render/gl/drawing_shaders.hpp"
#include "render/gl/effect_shaders.hpp"
#include "render/gl/filter_shaders.hpp"

namespace kineo::detail::opengl {
namespace {

struct Factors {
    Enum source = gl_one;
    Enum under = gl_one_minus_src_alpha;
};

struct BuiltInBlend {
    Factors color{};
    Factors alpha{};
    Enum color_equation = gl_func_add;
};

std::optional<BuiltInBlend> built_in(Blend blend) {
    switch (blend) {
        case Blend::normal: return BuiltInBlend{};
        case Blend::add: return BuiltInBlend{{gl_one, gl_one}};
        case Blend::subtract: return BuiltInBlend{{gl_one, gl_one}, {}, gl_func_reverse_subtract};
        case Blend::screen: return BuiltInBlend{{gl_one, gl_one_minus_src_color}};
        case Blend::erase: return BuiltInBlend{{gl_zero, gl_one_minus_src_alpha}, {gl_zero, gl_one_minus_src_alpha}};
        case Blend::alpha: return BuiltInBlend{{gl_zero, gl_src_alpha}, {gl_zero, gl_src_alpha}};
        default: return std::nullopt;
    }
}

}  // namespace

bool is_built_in(Blend blend) { return built_in(blend).has_value(); }

Device::Device(const Api& gl) : gl_{gl} {
    // Shaders fetch whole texels. This only makes any texture complete, whatever its own settings.
    for (const Enum name : {gl_texture_min_filter, gl_texture_mag_filter})
        gl.sampler_parameter_i(sampler(), name, gl_nearest);

    const DrawState state{gl, sampler()};
    using Shaders = std::span<const Shader* const>;
    for (const Shaders group :
         {Shaders{shaders::for_drawing}, Shaders{shaders::for_filters}, Shaders{shaders::for_effects}}) {
        for (const Shader* shader : group) {
            programs_.try_emplace(shader, gl, *shader, diagnostics_);
            if (diagnostics_.has_errors()) return;
        }
    }
}

Diagnostics Device::finish() {
    pool_.age();
    reported_copy_error_ = false;
    return std::exchange(diagnostics_, {});
}

RenderTexture Device::cleared_texture(Size size) {
    RenderTexture image = pool_.take(size, gl_rgba8, diagnostics_);
    if (!image) return {};
    gl_.bind_framebuffer(gl_draw_framebuffer, image.framebuffer());
    gl_.enable(gl_scissor_test);
    gl_.scissor(0, 0, size.width, size.height);
    gl_.clear_buffer_fv(gl_color, 0, Vec4{}.data());
    gl_.disable(gl_scissor_test);
    return image;
}

RenderTexture Device::copy_backdrop(const Surface& surface, const Rect& pixels) {
    if (surface.copy_format == 0) {
        if (!std::exchange(reported_copy_error_, true)) {
            diagnostics_.error({}, "a mask, an effect or a blend mode needs a copy of the multisampled framebuffer, "
                                   "whose format is not known");
        }
        return {};
    }
    const Box box = surface.box_of(pixels);
    const RenderTexture image = copy_in_place(surface.framebuffer, box, surface.copy_format);
    return image && surface.copy_format != gl_rgba8 ? copy_in_place(image.framebuffer(), box, gl_rgba8) : image;
}

// A multisampled framebuffer can only be copied to the same place.
RenderTexture Device::copy_in_place(Name framebuffer, const Box& box, Enum format) {
    const auto [x, y, width, height] = box;
    const Size end{x + width, y + height};
    RenderTexture image = end.empty() ? RenderTexture{} : pool_.take(end, format, diagnostics_);
    if (!image) return {};
    gl_.bind_framebuffer(gl_read_framebuffer, framebuffer);
    gl_.bind_framebuffer(gl_draw_framebuffer, image.framebuffer());
    gl_.blit_framebuffer(x, y, end.width, end.height, x, y, end.width, end.height, gl_color_buffer_bit, gl_nearest);
    return image;
}

RenderTexture Device::copy(const Surface& surface, const Rect& pixels) {
    const RenderTexture in_place = copy_backdrop(surface, pixels);
    const auto [x, y, width, height] = surface.box_of(pixels);
    RenderTexture image = in_place ? pool_.take({width, height}, gl_rgba8, diagnostics_) : RenderTexture{};
    if (!image) return {};
    const int first_row = surface.down > 0 ? 0 : height;
    gl_.bind_framebuffer(gl_read_framebuffer, in_place.framebuffer());
    gl_.bind_framebuffer(gl_draw_framebuffer, image.framebuffer());
    gl_.blit_framebuffer(x, y, x + width, y + height, 0, first_row, width, height - first_row, gl_color_buffer_bit,
                         gl_nearest);
    return image;
}

RenderTexture Device::make(Size size, Enum format, const Shader& shader, std::initializer_list<RenderTexture> inputs,
                           Uniforms uniforms) {
    if (std::ranges::any_of(inputs, std::logical_not{})) return {};
    RenderTexture image = pool_.take(size, format, diagnostics_);
    if (!image) return {};
    Program& program = use(shader, image.framebuffer(), {0, 0, size.width, size.height});
    program.set({{"size", to_vec2(size)}});
    program.set(uniforms);
    unsigned unit = source_unit;
    for (const RenderTexture& input : inputs) bind(static_cast<Unit>(unit++), input.texture());
    draw_fullscreen();
    return image;
}

Program& Device::begin_draw(const Shader& shader, const Surface& surface, const Rect& area, Blend blend,
                            const RenderTexture& under) {
    Program& program = use(shader, surface.framebuffer, surface.box_of(intersect(area, surface.area)));
    program.set({{"corner", surface.corner_of(area)}, {"down", surface.down}, {"blend", static_cast<int>(blend)}});
    if (under) {
        bind(under_unit, under.texture());
    } else if (const std::optional<BuiltInBlend> mode = built_in(blend)) {
        gl_.enable(gl_blend);
        gl_.blend_equation_separate(mode->color_equation, gl_func_add);
        gl_.blend_func_separate(mode->color.source, mode->color.under, mode->alpha.source, mode->alpha.under);
    }
    return program;
}

void Device::bind(Unit unit, Name texture) const {
    gl_.active_texture(gl_texture0 + Enum{unit});
    gl_.bind_texture(gl_texture_2d, texture);
}

void Device::draw_fullscreen() const {
    gl_.bind_vertex_array(no_vertices_.name());
    gl_.draw_arrays(gl_triangle_strip, 0, 4);
}

Program& Device::use(const Shader& shader, Name framebuffer, const Box& box) {
    gl_.bind_framebuffer(gl_draw_framebuffer, framebuffer);
    gl_.viewport(box.x, box.y, box.width, box.height);
    gl_.disable(gl_blend);
    Program& program = programs_.at(&shader);
    program.use();
    return program;
}

}  // namespace kineo::detail::opengl

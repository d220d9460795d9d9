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
    pictures_.age();
    refused_a_copy_ = false;
    return std::exchange(diagnostics_, {});
}

Picture Device::clear_picture(Size size) {
    Picture picture = pictures_.take(size, Depth::bytes, diagnostics_);
    if (!picture) return {};
    gl_.bind_framebuffer(gl_draw_framebuffer, picture.framebuffer());
    gl_.enable(gl_scissor_test);
    gl_.scissor(0, 0, size.width, size.height);
    gl_.clear_buffer_fv(gl_color, 0, Vec4{}.data());
    gl_.disable(gl_scissor_test);
    return picture;
}

Picture Device::under(const Surface& surface, const Rect& pixels) {
    if (surface.copy_format == 0) {
        if (!std::exchange(refused_a_copy_, true)) {
            diagnostics_.error({}, "a mask, an effect or a blend mode needs a copy of the multisampled framebuffer, "
                                   "whose format is not known");
        }
        return {};
    }
    const Box box = surface.box_of(pixels);
    const Picture picture = copy_in_place(surface.framebuffer, box, surface.copy_format);
    return picture && surface.copy_format != gl_rgba8 ? copy_in_place(picture.framebuffer(), box, gl_rgba8) : picture;
}

// A multisampled framebuffer can only be copied to the same place.
Picture Device::copy_in_place(Name framebuffer, const Box& box, Enum format) {
    const auto [x, y, width, height] = box;
    const Size end{x + width, y + height};
    Picture picture = end.empty() ? Picture{} : pictures_.take(end, format, diagnostics_);
    if (!picture) return {};
    gl_.bind_framebuffer(gl_read_framebuffer, framebuffer);
    gl_.bind_framebuffer(gl_draw_framebuffer, picture.framebuffer());
    gl_.blit_framebuffer(x, y, end.width, end.height, x, y, end.width, end.height, gl_color_buffer_bit, gl_nearest);
    return picture;
}

Picture Device::copy(const Surface& surface, const Rect& pixels) {
    const Picture in_place = under(surface, pixels);
    const auto [x, y, width, height] = surface.box_of(pixels);
    Picture picture = in_place ? pictures_.take({width, height}, Depth::bytes, diagnostics_) : Picture{};
    if (!picture) return {};
    const int first_row = surface.down > 0 ? 0 : height;
    gl_.bind_framebuffer(gl_read_framebuffer, in_place.framebuffer());
    gl_.bind_framebuffer(gl_draw_framebuffer, picture.framebuffer());
    gl_.blit_framebuffer(x, y, x + width, y + height, 0, first_row, width, height - first_row, gl_color_buffer_bit,
                         gl_nearest);
    return picture;
}

Picture Device::make(Size size, Depth depth, const Shader& shader, std::initializer_list<Picture> inputs,
                     Uniforms uniforms) {
    if (std::ranges::any_of(inputs, std::logical_not{})) return {};
    Picture picture = pictures_.take(size, depth, diagnostics_);
    if (!picture) return {};
    Program& program = use(shader, picture.framebuffer(), {0, 0, size.width, size.height});
    program.set({{"size", to_vec2(size)}});
    program.set(uniforms);
    unsigned unit = source_unit;
    for (const Picture& input : inputs) bind(static_cast<Unit>(unit++), input.texture());
    cover();
    return picture;
}

Program& Device::aim(const Shader& shader, const Surface& surface, const Rect& area, Blend blend,
                     const Picture& under) {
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

void Device::cover() const {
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

#include "render/gl/target_format.hpp"

#include <algorithm>
#include <array>

namespace kineo::detail::opengl {
namespace {

struct ColorFormat {
    Enum name = 0;
    std::array<int, 4> bits{};
    Enum type = gl_unsigned_normalized;
    bool is_srgb = false;
};

constexpr std::array<ColorFormat, 13> color_formats{{
    {gl_rgba8, {8, 8, 8, 8}},
    {gl_rgb8, {8, 8, 8, 0}},
    {gl_rg8, {8, 8, 0, 0}},
    {gl_r8, {8, 0, 0, 0}},
    {gl_rgb565, {5, 6, 5, 0}},
    {gl_rgba4, {4, 4, 4, 4}},
    {gl_rgb5_a1, {5, 5, 5, 1}},
    {gl_rgb10_a2, {10, 10, 10, 2}},
    {gl_srgb8_alpha8, {8, 8, 8, 8}, gl_unsigned_normalized, true},
    {gl_r11f_g11f_b10f, {11, 11, 10, 0}, gl_float},
    {gl_rgb16f, {16, 16, 16, 0}, gl_float},
    {gl_rgba16f, {16, 16, 16, 16}, gl_float},
    {gl_rgba32f, {32, 32, 32, 32}, gl_float},
}};

/// The colour buffer that is drawn on.
struct Attachment {
    const Api& gl;
    int point = gl.integer(gl_draw_buffer0);

    [[nodiscard]] Enum get(Enum name) const {
        int value = 0;
        gl.get_attachment_parameter_iv(gl_draw_framebuffer, point, name, &value);
        return value;
    }

    [[nodiscard]] bool exists() const { return point != 0 && get(gl_framebuffer_attachment_object_type) != 0; }

    [[nodiscard]] bool holds_integers() const {
        const Enum type = get(gl_framebuffer_attachment_component_type);
        return type == gl_int || type == gl_unsigned_int;
    }

    /// Only a renderbuffer's format can be queried. Any other is deduced from its channels.
    [[nodiscard]] Enum format() const {
        if (get(gl_framebuffer_attachment_object_type) == gl_renderbuffer) {
            const RenderbufferState state{gl, get(gl_framebuffer_attachment_object_name)};
            int name = 0;
            gl.get_renderbuffer_parameter_iv(gl_renderbuffer, gl_renderbuffer_internal_format, &name);
            return name;
        }
        std::array<int, 4> bits{};
        for (Enum i = 0; i < bits.size(); ++i) bits[i] = static_cast<int>(get(gl_framebuffer_attachment_red_size + i));
        const Enum type = get(gl_framebuffer_attachment_component_type);
        const bool is_srgb = get(gl_framebuffer_attachment_color_encoding) == gl_srgb;
        const auto found = std::ranges::find_if(color_formats, [&](const ColorFormat& each) {
            return each.bits == bits && each.type == type && each.is_srgb == is_srgb;
        });
        return found != color_formats.end() ? found->name : 0;
    }
};

}  // namespace

Result<Enum> copy_format_of_target(const Api& gl, const DrawState& state) {
    if (gl.check_framebuffer_status(gl_read_framebuffer) != gl_framebuffer_complete)
        return Diagnostic{Severity::error, {}, "the bound framebuffer is not complete, or the context is lost"};
    const Attachment color{gl};
    if (state.framebuffer() != 0 && color.exists() && color.holds_integers())
        return Diagnostic{Severity::error, {}, "the bound framebuffer has an integer format"};
    // OpenGL ES resolves samples only into their own format.
    return gl.is_es && gl.integer(gl_sample_buffers) > 0 && color.exists() ? color.format() : Enum{gl_rgba8};
}

}  // namespace kineo::detail::opengl

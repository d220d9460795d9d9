#include "render/gl/state.hpp"

#include <utility>

namespace kineo::detail::opengl {
namespace {

constexpr std::array<std::pair<Enum, int>, 4> plain_layout{
    {{gl_unpack_alignment, 4}, {gl_unpack_row_length, 0}, {gl_unpack_skip_pixels, 0}, {gl_unpack_skip_rows, 0}}};

}  // namespace

UploadState::UploadState(const Api& gl, Name texture)
    : gl_{gl}, texture_{gl.integer(gl_texture_binding_2d)}, buffer_{gl.integer(gl_pixel_unpack_buffer_binding)} {
    gl.bind_texture(gl_texture_2d, texture);
    gl.bind_buffer(gl_pixel_unpack_buffer, 0);
    for (std::size_t i = 0; i < layout_.size(); ++i) {
        layout_[i] = gl.integer(plain_layout[i].first);
        gl.pixel_store_i(plain_layout[i].first, plain_layout[i].second);
    }
}

UploadState::~UploadState() {
    gl_.bind_texture(gl_texture_2d, texture_);
    gl_.bind_buffer(gl_pixel_unpack_buffer, buffer_);
    for (std::size_t i = 0; i < layout_.size(); ++i) gl_.pixel_store_i(plain_layout[i].first, layout_[i]);
}

DrawState::DrawState(const Api& gl, Name sampler) : gl_{gl} {
    for (std::size_t i = 0; i < gl.capabilities.size(); ++i) {
        capabilities_[i] = gl.is_enabled(gl.capabilities[i]) != 0;
        gl.disable(gl.capabilities[i]);
    }
    if (gl.clip_control != nullptr) {
        clip_control_ = {gl.integer(gl_clip_origin), gl.integer(gl_clip_depth_mode)};
        gl.clip_control(gl_lower_left, gl_negative_one_to_one);
    }
    gl.color_mask(1, 1, 1, 1);
    if (!gl.is_es) {
        polygon_mode_ = integers<2>(gl_polygon_mode)[0];
        gl.polygon_mode(gl_front_and_back, gl_fill);
    }
    for (unsigned unit = 0; unit < unit_count; ++unit) {
        gl.active_texture(gl_texture0 + unit);
        textures_[unit] = gl.integer(gl_texture_binding_2d);
        samplers_[unit] = gl.integer(gl_sampler_binding);
        gl.bind_sampler(unit, sampler);
    }
    gl.bind_framebuffer(gl_read_framebuffer, draw_framebuffer_);
    read_buffer_ = gl.integer(gl_read_buffer);
    gl.read_buffer(gl.integer(gl_draw_buffer0));
}

DrawState::~DrawState() {
    gl_.bind_framebuffer(gl_read_framebuffer, draw_framebuffer_);
    gl_.read_buffer(read_buffer_);
    gl_.bind_framebuffer(gl_read_framebuffer, read_framebuffer_);
    gl_.bind_framebuffer(gl_draw_framebuffer, draw_framebuffer_);
    for (unsigned unit = 0; unit < unit_count; ++unit) {
        gl_.active_texture(gl_texture0 + unit);
        gl_.bind_texture(gl_texture_2d, textures_[unit]);
        gl_.bind_sampler(unit, samplers_[unit]);
    }
    gl_.active_texture(active_texture_);
    // If the caller deleted its program while it was current, switching programs has freed it.
    gl_.use_program(gl_.is_program(program_) != 0 ? program_ : 0);
    gl_.bind_vertex_array(vertex_array_);
    gl_.bind_buffer(gl_array_buffer, array_buffer_);
    gl_.viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    gl_.scissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
    const auto written = [&](std::size_t channel) { return static_cast<Boolean>(color_mask_[channel]); };
    gl_.color_mask(written(0), written(1), written(2), written(3));
    gl_.blend_equation_separate(equations_[0], equations_[1]);
    gl_.blend_func_separate(factors_[0], factors_[1], factors_[2], factors_[3]);
    if (!gl_.is_es) gl_.polygon_mode(gl_front_and_back, polygon_mode_);
    if (gl_.clip_control != nullptr) gl_.clip_control(clip_control_[0], clip_control_[1]);
    for (std::size_t i = 0; i < gl_.capabilities.size(); ++i)
        (capabilities_[i] ? gl_.enable : gl_.disable)(gl_.capabilities[i]);
}

}  // namespace kineo::detail::opengl

#pragma once

#include <array>
#include <bitset>

#include "render/gl/api.hpp"

// Scope guards: each sets part of the OpenGL state, and its destructor restores it.
namespace kineo::detail::opengl {

/// The texture units that shaders read from, each under the name of its sampler.
enum Unit : unsigned { source_unit, other_unit, under_unit, unit_count };

/// Binds `texture`, and sets the unpack state for tightly packed rows in client memory.
class UploadState {
public:
    UploadState(const Api& gl, Name texture);
    UploadState(const UploadState&) = delete;
    UploadState& operator=(const UploadState&) = delete;
    ~UploadState();

private:
    const Api& gl_;
    int texture_;
    int buffer_;
    std::array<int, 4> layout_{};
};

/// Binds a renderbuffer.
class RenderbufferState {
public:
    RenderbufferState(const Api& gl, Name renderbuffer) : gl_{gl} {
        gl.bind_renderbuffer(gl_renderbuffer, renderbuffer);
    }
    RenderbufferState(const RenderbufferState&) = delete;
    RenderbufferState& operator=(const RenderbufferState&) = delete;
    ~RenderbufferState() { gl_.bind_renderbuffer(gl_renderbuffer, before_); }

private:
    const Api& gl_;
    int before_ = gl_.integer(gl_renderbuffer_binding);
};

/// Turns off every fragment test, mask and conversion, binds `sampler` to every unit, and makes the caller's draw
/// buffer the read buffer.
class DrawState {
public:
    DrawState(const Api& gl, Name sampler);
    DrawState(const DrawState&) = delete;
    DrawState& operator=(const DrawState&) = delete;
    ~DrawState();

    /// The caller's draw framebuffer.
    [[nodiscard]] Name framebuffer() const { return draw_framebuffer_; }

private:
    template <std::size_t count>
    [[nodiscard]] std::array<int, count> integers(Enum name) const {
        std::array<int, count> values{};
        gl_.get_integer_v(name, values.data());
        return values;
    }

    const Api& gl_;
    int draw_framebuffer_ = gl_.integer(gl_draw_framebuffer_binding);
    int read_framebuffer_ = gl_.integer(gl_read_framebuffer_binding);
    int program_ = gl_.integer(gl_current_program);
    int vertex_array_ = gl_.integer(gl_vertex_array_binding);
    int array_buffer_ = gl_.integer(gl_array_buffer_binding);
    int active_texture_ = gl_.integer(gl_active_texture);
    std::array<int, 4> viewport_ = integers<4>(gl_viewport);
    std::array<int, 4> scissor_ = integers<4>(gl_scissor_box);
    std::array<int, 4> color_mask_ = integers<4>(gl_color_writemask);
    std::array<int, 2> equations_{gl_.integer(gl_blend_equation_rgb), gl_.integer(gl_blend_equation_alpha)};
    std::array<int, 4> factors_{gl_.integer(gl_blend_src_rgb), gl_.integer(gl_blend_dst_rgb),
                                gl_.integer(gl_blend_src_alpha), gl_.integer(gl_blend_dst_alpha)};
    int polygon_mode_ = 0;
    std::array<int, 2> clip_control_{};
    int read_buffer_ = 0;  ///< Of `draw_framebuffer_`.
    std::array<int, unit_count> textures_{};
    std::array<int, unit_count> samplers_{};
    std::bitset<32> capabilities_;
};

}  // namespace kineo::detail::opengl

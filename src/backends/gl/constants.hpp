#pragma once

// OpenGL's constants, each under its own name in lower case. With api.hpp they stand in for Khronos' headers, which
// most platforms lack.
namespace kineo::detail::opengl {

enum Constant : unsigned {
    // Queries
    gl_version = 0x1F02,
    gl_extensions = 0x1F03,
    gl_num_extensions = 0x821D,
    gl_context_profile_mask = 0x9126,
    gl_context_compatibility_profile_bit = 2,
    gl_max_texture_size = 0x0D33,
    gl_max_viewport_dims = 0x0D3A,
    gl_compile_status = 0x8B81,
    gl_link_status = 0x8B82,
    gl_info_log_length = 0x8B84,
    gl_framebuffer_complete = 0x8CD5,

    // Switches
    gl_alpha_test = 0x0BC0,
    gl_blend = 0x0BE2,
    gl_color_logic_op = 0x0BF2,
    gl_cull_face = 0x0B44,
    gl_depth_test = 0x0B71,
    gl_dither = 0x0BD0,
    gl_framebuffer_srgb = 0x8DB9,
    gl_polygon_smooth = 0x0B41,
    gl_polygon_stipple = 0x0B42,
    gl_rasterizer_discard = 0x8C89,
    gl_sample_alpha_to_coverage = 0x809E,
    gl_sample_alpha_to_one = 0x809F,
    gl_sample_coverage = 0x80A0,
    gl_sample_mask = 0x8E51,
    gl_scissor_test = 0x0C11,
    gl_stencil_test = 0x0B90,
    gl_clip_distance0 = 0x3000,

    // Other state
    gl_active_texture = 0x84E0,
    gl_array_buffer_binding = 0x8894,
    gl_blend_dst_alpha = 0x80CA,
    gl_blend_dst_rgb = 0x80C8,
    gl_blend_equation_alpha = 0x883D,
    gl_blend_equation_rgb = 0x8009,
    gl_blend_src_alpha = 0x80CB,
    gl_blend_src_rgb = 0x80C9,
    gl_clip_depth_mode = 0x935D,
    gl_clip_origin = 0x935C,
    gl_color_writemask = 0x0C23,
    gl_current_program = 0x8B8D,
    gl_draw_buffer0 = 0x8825,
    gl_draw_framebuffer_binding = 0x8CA6,
    gl_pixel_unpack_buffer_binding = 0x88EF,
    gl_polygon_mode = 0x0B40,
    gl_read_buffer = 0x0C02,
    gl_read_framebuffer_binding = 0x8CAA,
    gl_sampler_binding = 0x8919,
    gl_scissor_box = 0x0C10,
    gl_texture_binding_2d = 0x8069,
    gl_unpack_alignment = 0x0CF5,
    gl_unpack_row_length = 0x0CF2,
    gl_unpack_skip_pixels = 0x0CF4,
    gl_unpack_skip_rows = 0x0CF3,
    gl_vertex_array_binding = 0x85B5,
    gl_viewport = 0x0BA2,

    // Targets
    gl_array_buffer = 0x8892,
    gl_color = 0x1800,
    gl_color_attachment0 = 0x8CE0,
    gl_color_buffer_bit = 0x4000,
    gl_draw_framebuffer = 0x8CA9,
    gl_fragment_shader = 0x8B30,
    gl_front_and_back = 0x0408,
    gl_pixel_unpack_buffer = 0x88EC,
    gl_read_framebuffer = 0x8CA8,
    gl_texture0 = 0x84C0,
    gl_texture_2d = 0x0DE1,
    gl_vertex_shader = 0x8B31,

    // Data
    gl_float = 0x1406,
    gl_rgba = 0x1908,
    gl_rgba8 = 0x8058,
    gl_rgba16ui = 0x8D76,
    gl_rgba_integer = 0x8D99,
    gl_stream_draw = 0x88E0,
    gl_unsigned_byte = 0x1401,
    gl_unsigned_short = 0x1403,

    // Sampling
    gl_clamp_to_edge = 0x812F,
    gl_linear = 0x2601,
    gl_nearest = 0x2600,
    gl_texture_mag_filter = 0x2800,
    gl_texture_min_filter = 0x2801,
    gl_texture_wrap_s = 0x2802,
    gl_texture_wrap_t = 0x2803,

    // Drawing
    gl_fill = 0x1B02,
    gl_func_add = 0x8006,
    gl_func_reverse_subtract = 0x800B,
    gl_lower_left = 0x8CA1,
    gl_negative_one_to_one = 0x935E,
    gl_one = 1,
    gl_one_minus_src_alpha = 0x0303,
    gl_one_minus_src_color = 0x0301,
    gl_src_alpha = 0x0302,
    gl_triangle_strip = 0x0005,
    gl_zero = 0,
};

}  // namespace kineo::detail::opengl

#include "render/gl/quad_buffers.hpp"

#include <array>
#include <cstddef>

namespace kineo::detail::opengl {
namespace {

struct Attribute {
    unsigned location;  ///< In the quads' vertex shader.
    int length;
    Enum type;
    std::size_t offset;
};

constexpr std::array<Attribute, 7> vertex_attributes{{
    {0, 2, gl_float, offsetof(Vertex, position)},
    {1, 2, gl_float, offsetof(Vertex, position) + sizeof(Vertex)},
    {2, 2, gl_float, offsetof(Vertex, position) + 2 * sizeof(Vertex)},
    {3, 2, gl_float, offsetof(Vertex, position) + 3 * sizeof(Vertex)},
    {4, 2, gl_float, offsetof(Vertex, uv)},
    {5, 2, gl_float, offsetof(Vertex, uv) + 2 * sizeof(Vertex)},
    {6, 4, gl_unsigned_byte, offsetof(Vertex, color)},
}};
constexpr std::array<Attribute, 2> color_attributes{{
    {7, 4, gl_float, offsetof(ColorTransform, mul)},
    {8, 4, gl_float, offsetof(ColorTransform, add)},
}};

}  // namespace

void QuadBuffers::upload(const DrawList& list) {
    const auto fill = [&](const Handle& buffer, std::span<const std::byte> bytes,
                          std::span<const Attribute> attributes) {
        gl_.bind_buffer(gl_array_buffer, buffer.name());
        gl_.buffer_data(gl_array_buffer, std::ssize(bytes), bytes.data(), gl_stream_draw);
        for (const Attribute& attribute : attributes) {
            (bytes.empty() ? gl_.disable_vertex_attrib_array : gl_.enable_vertex_attrib_array)(attribute.location);
            gl_.vertex_attrib_divisor(attribute.location, 1);
        }
    };
    gl_.bind_vertex_array(vertex_array_.name());
    fill(vertices_, std::as_bytes(list.vertices()), vertex_attributes);
    fill(colors_, std::as_bytes(list.colors()), color_attributes);
    has_colors_ = !list.colors().empty();
}

void QuadBuffers::draw(Range quads) const {
    // Instances always count from 0, so the attributes are moved to the first.
    const auto point = [&](const Handle& buffer, std::size_t stride, std::span<const Attribute> attributes) {
        gl_.bind_buffer(gl_array_buffer, buffer.name());
        for (const auto& [location, length, type, offset] : attributes) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
            const auto* start = reinterpret_cast<const void*>(quads.first * stride + offset);
            gl_.vertex_attrib_pointer(location, length, type, type == gl_unsigned_byte ? 1 : 0,
                                      static_cast<int>(stride), start);
        }
    };
    gl_.bind_vertex_array(vertex_array_.name());
    point(vertices_, 4 * sizeof(Vertex), vertex_attributes);
    if (has_colors_) point(colors_, sizeof(ColorTransform), color_attributes);
    gl_.draw_arrays_instanced(gl_triangle_strip, 0, 4, static_cast<int>(quads.count));
}

}  // namespace kineo::detail::opengl

#include "render/gl/quad_buffers.hpp"

#include <array>
#include <cstddef>

namespace kineo::detail::opengl {
namespace {

struct Attribute {
    unsigned location;  ///< In the vertex shader.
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
constexpr std::array<Attribute, 3> mesh_attributes{{
    {0, 2, gl_float, offsetof(Vertex, position)},
    {1, 2, gl_float, offsetof(Vertex, uv)},
    {2, 4, gl_unsigned_byte, offsetof(Vertex, color)},
}};

const void* as_pointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL takes it so.
}

/// Makes element `first` of the buffer the first of these attributes.
void point_at(const Api& gl, const Handle& buffer, std::size_t stride, std::size_t first,
              std::span<const Attribute> attributes) {
    gl.bind_buffer(gl_array_buffer, buffer.name());
    for (const auto& [location, length, type, offset] : attributes) {
        gl.vertex_attrib_pointer(location, length, type, type == gl_unsigned_byte ? 1 : 0, static_cast<int>(stride),
                                 as_pointer(first * stride + offset));
    }
}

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
    if (!list.mesh_indices().empty()) upload_meshes(list);
}

void QuadBuffers::upload_meshes(const DrawList& list) {
    const auto fill = [&](Enum target, const Handle& buffer, std::span<const std::byte> bytes) {
        gl_.bind_buffer(target, buffer.name());
        gl_.buffer_data(target, std::ssize(bytes), bytes.data(), gl_stream_draw);
    };
    gl_.bind_vertex_array(mesh_array_.name());
    fill(gl_array_buffer, mesh_vertices_, std::as_bytes(list.mesh_vertices()));
    fill(gl_element_array_buffer, mesh_indices_, std::as_bytes(list.mesh_indices()));
    for (const Attribute& attribute : mesh_attributes) gl_.enable_vertex_attrib_array(attribute.location);
    point_at(gl_, mesh_vertices_, sizeof(Vertex), 0, mesh_attributes);
}

void QuadBuffers::draw(Range quads) const {
    gl_.bind_vertex_array(vertex_array_.name());
    // Instances always count from 0, so the attributes are moved to the first.
    point_at(gl_, vertices_, 4 * sizeof(Vertex), quads.first, vertex_attributes);
    if (has_colors_) point_at(gl_, colors_, sizeof(ColorTransform), quads.first, color_attributes);
    gl_.draw_arrays_instanced(gl_triangle_strip, 0, 4, static_cast<int>(quads.count));
}

void QuadBuffers::draw_triangles(Range triangles) const {
    gl_.bind_vertex_array(mesh_array_.name());
    gl_.draw_elements(gl_triangles, static_cast<int>(3 * triangles.count), gl_unsigned_int,
                      as_pointer(3 * sizeof(std::uint32_t) * triangles.first));
}

}  // namespace kineo::detail::opengl

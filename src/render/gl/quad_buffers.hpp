#pragma once

#include "kineo/draw/draw_list.hpp"
#include "render/gl/api.hpp"

namespace kineo::detail::opengl {

/// A list's vertices and colours, uploaded unchanged. Each quad is an instance with all four of its vertices as
/// attributes, so that the shaders know its region. Meshes are ordinary indexed triangles.
class QuadBuffers {
public:
    explicit QuadBuffers(const Api& gl) : gl_{gl} {}

    void upload(const DrawList& list);
    /// One draw call, with the current program.
    void draw(Range quads) const;
    void draw_triangles(Range triangles) const;

private:
    void upload_meshes(const DrawList& list);

    const Api& gl_;
    Handle vertex_array_{gl_, gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    Handle vertices_{gl_, gl_.gen_buffers, gl_.delete_buffers};
    Handle colors_{gl_, gl_.gen_buffers, gl_.delete_buffers};
    Handle mesh_array_{gl_, gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    Handle mesh_vertices_{gl_, gl_.gen_buffers, gl_.delete_buffers};
    Handle mesh_indices_{gl_, gl_.gen_buffers, gl_.delete_buffers};
    bool has_colors_ = false;
};

}  // namespace kineo::detail::opengl

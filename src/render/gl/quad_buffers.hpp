#pragma once

#include "kineo/draw/draw_list.hpp"
#include "render/gl/api.hpp"

namespace kineo::detail::opengl {

/// A list's vertices and colours, uploaded unchanged. Each quad is an instance with all four of its vertices as
/// attributes, so that the shaders know its region.
class QuadBuffers {
public:
    explicit QuadBuffers(const Api& gl) : gl_{gl} {}

    void upload(const DrawList& list);
    /// One draw call, with the current program.
    void draw(Range quads) const;

private:
    const Api& gl_;
    Handle vertex_array_{gl_, gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    Handle vertices_{gl_, gl_.gen_buffers, gl_.delete_buffers};
    Handle colors_{gl_, gl_.gen_buffers, gl_.delete_buffers};
    bool has_colors_ = false;
};

}  // namespace kineo::detail::opengl

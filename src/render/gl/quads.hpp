#pragma once

#include "kineo/draw/draw_list.hpp"
#include "render/gl/api.hpp"

namespace kineo::detail::opengl {

/// A list's vertices and colours on the GPU, just as the list has them. Each quad is an instance whose attributes are
/// all four of its vertices, so that the shaders know its region.
class QuadBuffers {
public:
    explicit QuadBuffers(const Api& gl) : gl_{gl} {}

    void upload(const DrawList& list);
    /// In one call, with the program in use.
    void draw(Range quads) const;

private:
    const Api& gl_;
    Object vertex_array_{gl_, gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    Object vertices_{gl_, gl_.gen_buffers, gl_.delete_buffers};
    Object colors_{gl_, gl_.gen_buffers, gl_.delete_buffers};
    bool has_colors_ = false;
};

}  // namespace kineo::detail::opengl

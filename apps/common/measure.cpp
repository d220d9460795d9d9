#include "measure.hpp"

#include <cmath>

namespace kineo::cli {

Rect bounds_of(const DrawFunction& draw_at, std::span<const MovieFrame> movie_frames) {
    Rect extent;
    DrawList list;
    for (const MovieFrame& movie_frame : movie_frames) {
        list.clear();
        draw_at(movie_frame.at, list);
        extent = unite(extent, list.bounds());
    }
    return extent;
}

bool is_pixel_art(const DrawFunction& draw_at, std::span<const MovieFrame> movie_frames, DrawList& list) {
    const auto whole_multiple = [](Vec2 edge, float texels) {
        const float times = (std::abs(edge.x) + std::abs(edge.y)) / texels;
        return (edge.x == 0 || edge.y == 0) && times > 0.5F && std::abs(times - std::round(times)) < 1e-3F;
    };
    for (const MovieFrame& movie_frame : movie_frames) {
        list.clear();
        draw_at(movie_frame.at, list);
        for (const Run& run : list.runs()) {
            const Size texture = run.texture->size;
            if (texture == Size{1, 1}) continue;     // It looks the same however it is sampled.
            if (run.quads.count == 0) return false;  // A mesh.
            for (std::size_t quad = run.quads.first; quad < run.quads.end(); ++quad) {
                const Vertex* v = &list.vertices()[4 * quad];
                const Vec2 uv = v[2].uv - v[0].uv;
                if (!whole_multiple(v[1].position - v[0].position, uv.x * static_cast<float>(texture.width)) ||
                    !whole_multiple(v[3].position - v[0].position, uv.y * static_cast<float>(texture.height))) {
                    return false;
                }
            }
        }
    }
    return true;
}

}  // namespace kineo::cli

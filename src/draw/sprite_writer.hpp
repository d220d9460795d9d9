#pragma once

#include "draw/list_writer.hpp"
#include "draw/skin_data.hpp"

namespace kineo::detail {

/// Whether a frame of one run is still that with this paint over it.
[[nodiscard]] inline bool takes_paint(const PreparedFrame& frame, const Paint& paint) {
    return !needs_layer(paint.blend) && (frame.is_white || paint.color == ColorTransform{});
}

/// Adds the quads of an instance whose frame is one run, and leaves it ready to emit. `paint` may be null.
inline void add_to_run(ListWriter& writer, Instance& sprite, const Asset& asset, const Skin& skin, const Paint* paint) {
    const PreparedFrame& frame = *sprite.frame;
    const Blend own = blend_in(frame.key);
    writer.use_run(skinned(*frame.texture, skin), paint != nullptr && own == Blend::normal ? paint->blend : own, asset,
                   skin);
    sprite.first_quad = writer.add_quads(frame.quad_count);
    if (paint == nullptr) return;
    if (const std::optional<Color> color = as_vertex_color(paint->color)) {
        sprite.core.tint = modulate(*color, sprite.core.tint);
    } else {
        writer.set_colors({sprite.first_quad, frame.quad_count}, paint->color);
    }
}

/// Adds and emits any pose, with its groups, effects and nine-slice. `sprite` has its matrix and its faded tint, and
/// all else comes from `placement`.
void write_sprite(ListWriter& writer, Instance& sprite, const Pose& pose, const Placement& placement);

}  // namespace kineo::detail

#include "draw/mesh_writer.hpp"

#include "draw/active_effects.hpp"
#include "draw/snapping.hpp"

namespace kineo::detail {
namespace {

/// A mesh snaps as a rig does: whole, by its origin.
Affine art_to_target(const PlacedSprite& sprite, const View& view) {
    Affine camera = view.camera;
    Vec2 position = sprite.position;
    if (view.snap) {
        const Snapped snapped = Snapper{view}(sprite.core, position, sprite.family, false);
        position = snapped.position;
        camera.tx = snapped.shift.x;
        camera.ty = snapped.shift.y;
    }
    return camera * for_y_axis(sprite.core.axes.at(position), view.y_axis) * Affine::translation(-sprite.core.pivot);
}

}  // namespace

MeshWriter::MeshWriter(ListWriter& writer, const PlacedSprite& sprite, const Placement& placement, bool as_layer)
    : writer_{writer},
      skin_{placement.skin},
      matrix_{art_to_target(sprite, writer.view())},
      is_layer_{as_layer || (placement.properties.effects != Effects{} && has_effect(placement.properties.effects))},
      is_hidden_{needs_layer(placement.paint.blend) && !writer.in_isolated_layer()} {
    writer.keep(skin_);
    if (is_layer_) {
        const Paint paint = Paint{as_transform(sprite.core.tint)} * placement.paint;
        writer.begin_isolated({placement.properties.effects, paint, placement.seed});
        return;
    }
    tint_ = sprite.core.tint;
    if (placement.paint != Paint{}) paint_ = &placement.paint;
}

std::optional<MeshPaint> MeshWriter::painted(const Paint& own) const {
    // A sprite may cut holes in its own layer, but never in the scene.
    if (is_hidden_ || (needs_layer(own.blend) && !is_layer_)) return std::nullopt;
    const Paint paint = paint_ != nullptr ? *paint_ * own : own;
    if (paint.color == ColorTransform{}) return MeshPaint{tint_, std::nullopt, paint.blend};
    if (paint.color.mul[3] == 0 && paint.color.add[3] == 0) return std::nullopt;
    if (const std::optional<Color> color = as_vertex_color(paint.color))
        return MeshPaint{modulate(*color, tint_), std::nullopt, paint.blend};
    return MeshPaint{tint_, paint.color, paint.blend};
}

void MeshWriter::finish() { is_layer_ ? writer_.end_layer() : writer_.end_colored_run(); }

}  // namespace kineo::detail

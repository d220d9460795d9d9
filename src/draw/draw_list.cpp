#include "kineo/draw/draw_list.hpp"

#include "draw/extent.hpp"
#include "draw/sprite_writer.hpp"

namespace kineo {

View View::showing(const Rect& area, Size target, YAxis y_axis) {
    const Vec2 zoom{static_cast<float>(target.width) / area.width, static_cast<float>(target.height) / area.height};
    const bool up = y_axis == YAxis::up;
    const Vec2 top_left{area.x, up ? area.bottom() : area.y};
    return {Affine::scaling({zoom.x, up ? -zoom.y : zoom.y}) * Affine::translation(-top_left), y_axis};
}

void DrawList::add(const Pose& pose, const Placement& placement) {
    const Affine matrix = detail::matrix_of(placement);
    detail::PlacedSprite sprite{{.axes = detail::Axes::of(matrix), .tint = placement.tint}, {matrix.tx, matrix.ty}};
    sprite.core.fade(placement.properties.alpha);
    detail::ListWriter writer{*this};
    detail::write_sprite(writer, sprite, pose, placement);
}

void DrawList::begin_layer(const LayerOptions& options) { detail::ListWriter{*this}.begin_isolated(options); }
void DrawList::end_layer() { detail::ListWriter{*this}.end_layer(); }

void DrawList::clear() {
    detail::ListWriter{*this}.rewind({});
    data_.open_layers.clear();
    data_.assets.clear();
    data_.skins.clear();
}

Rect DrawList::bounds() const {
    std::size_t first = 0;
    return detail::content_bounds(*this, commands(), first);
}

}  // namespace kineo

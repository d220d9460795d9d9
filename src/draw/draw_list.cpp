#include "kineo/draw/draw_list.hpp"

#include "draw/extent.hpp"
#include "draw/placing.hpp"
#include "draw/sprite_writer.hpp"

namespace kineo {

View View::showing(const Rect& area, Size target, YAxis y_axis) {
    const Vec2 zoom{static_cast<float>(target.width) / area.width, static_cast<float>(target.height) / area.height};
    const bool up = y_axis == YAxis::up;
    const Vec2 top_left{area.x, up ? area.bottom() : area.y};
    return {Affine::scaling({zoom.x, up ? -zoom.y : zoom.y}) * Affine::translation(-top_left), y_axis};
}

void DrawList::add(const Pose& pose, const Placement& placement) {
    detail::ListWriter writer{*this};
    writer.keep(pose.asset());
    const detail::Look look{placement.tint, placement.paint, &placement.properties, placement.seed, placement.isolated};
    detail::write_sprite(writer, pose, detail::matrix_of(placement), look, placement.layout, placement.skin);
}

void DrawList::begin_layer(const LayerOptions& options) { detail::ListWriter{*this}.begin_isolated(options); }
void DrawList::end_layer() { detail::ListWriter{*this}.end_layer(); }

void DrawList::clear() {
    data_.quads = 0;
    data_.colors.clear();
    data_.runs.clear();
    data_.commands.clear();
    data_.filters.clear();
    data_.effects.clear();
    data_.open_layers.clear();
    data_.assets.clear();
    data_.skins.clear();
}

Rect DrawList::bounds() const {
    std::size_t first = 0;
    return detail::content_bounds(*this, commands(), first);
}

}  // namespace kineo

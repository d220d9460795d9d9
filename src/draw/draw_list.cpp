#include "kineo/draw/draw_list.hpp"

#include "draw/extent.hpp"
#include "draw/quads.hpp"
#include "draw/sprite_writer.hpp"

namespace kineo {

View View::showing(const Rect& area, Size target, YAxis y_axis) {
    const Vec2 zoom{static_cast<float>(target.width) / area.width, static_cast<float>(target.height) / area.height};
    const bool up = y_axis == YAxis::up;
    const Vec2 top_left{area.x, up ? area.bottom() : area.y};
    return {Affine::scaling({zoom.x, up ? -zoom.y : zoom.y}) * Affine::translation(-top_left), y_axis};
}

void DrawList::add(const Pose& pose, const Placement& placement) {
    const Affine placed = Transform{placement.position, placement.rotation, placement.scale}.matrix();
    detail::ListWriter writer{*this};
    writer.keep(pose.asset());
    detail::write_sprite(writer, detail::AssetData::of(pose.asset()), pose.frame(),
                         detail::flipped(placed, placement.flip_x, placement.flip_y),
                         {placement.tint, placement.paint});
}

void DrawList::clear() {
    quads_ = 0;
    colors_.clear();
    runs_.clear();
    commands_.clear();
    filters_.clear();
    assets_.clear();
}

Rect DrawList::bounds() const {
    std::size_t first = 0;
    return detail::content_bounds(*this, first);
}

}  // namespace kineo

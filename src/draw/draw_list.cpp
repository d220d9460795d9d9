#include "kineo/draw/draw_list.hpp"

#include "draw/emit.hpp"
#include "draw/extent.hpp"
#include "draw/sprite_writer.hpp"

namespace kineo {

View View::showing(const Rect& area, Size target, YAxis y_axis) {
    const Vec2 zoom{static_cast<float>(target.width) / area.width, static_cast<float>(target.height) / area.height};
    const bool up = y_axis == YAxis::up;
    const Vec2 top_left{area.x, up ? area.bottom() : area.y};
    return {Affine::scaling({zoom.x, up ? -zoom.y : zoom.y}) * Affine::translation(-top_left), y_axis};
}

void DrawList::add_basic(const Pose& pose, const detail::BasicPlacement& placement) {
    const auto& [position, rotation, scale, flip_x, flip_y, tint, has_anchor, anchor] = placement;
    const detail::AssetData& asset = detail::AssetData::of(pose.asset());
    const detail::PreparedFrame& frame = detail::prepared_frame(asset, pose.clip(), pose.frame());
    if (frame.quads.key == detail::no_run || detail::has_color(asset, pose)) [[unlikely]] {
        return add_any(pose, {position,
                              rotation,
                              scale,
                              flip_x,
                              flip_y,
                              tint,
                              {},
                              {},
                              0,
                              {has_anchor ? std::optional{anchor} : std::nullopt}});
    }
    const Affine matrix = detail::flipped(Transform{{}, rotation, scale}.matrix(), flip_x, flip_y);
    const detail::SpriteCore core{detail::Axes::of(matrix), has_anchor ? detail::point_in(frame.box, anchor) : Vec2{},
                                  tint};
    detail::ListWriter writer{*this};
    detail::emit(core, position, nullptr, frame.quads, view_, writer.room(frame.quads.count).data());
    writer.commit(frame.quads.count, *frame.texture, detail::blend_in(frame.quads.key), pose.asset(), {});
}

void DrawList::add_any(const Pose& pose, const Placement& placement) {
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

#include "kineo/draw/draw_list.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <optional>

#include "draw/emit.hpp"
#include "draw/extent.hpp"
#include "draw/mesh_writer.hpp"
#include "draw/skeleton_writer.hpp"
#include "draw/sprite_writer.hpp"
#include "kineo/skeleton/blend.hpp"
#include "kineo/skeleton/skeleton_player.hpp"

namespace kineo {
namespace {

void add_placed(DrawList& list, const Pose& pose, const Placement& placement) {
    detail::PlacedSprite sprite = detail::placed_sprite(placement);
    if (pose.mirrored()) sprite.core.axes = sprite.core.axes.scaled({-1, 1});
    detail::ListWriter writer{list};
    if (pose.asset().skeleton() == nullptr || !pose.parts().empty())
        return detail::write_sprite(writer, sprite, pose, placement);
    SkeletonPose& sampled = writer.scratch().sampled;
    if (pose.asset().skeleton()->nested.empty()) {
        set_to_setup(sampled.local, pose.asset());
        apply_clip(sampled.local, {pose.clip(), pose.time()});
    } else {
        SkeletonPlayer player{pose.asset()};
        player.play(pose.clip(), {.fade = Flicks{}, .loop = false});
        player.seek(pose.time());
        player.blend(sampled.local);
    }
    solve(sampled);
    detail::write_skeleton(writer, sprite, sampled, placement);
}

/// Out of line, so that its callers need no room for a whole placement.
HWY_NOINLINE void add_in_full(DrawList& list, const Pose& pose, const detail::BasicPlacement& basic) {
    const Layout layout{basic.has_anchor ? std::optional{basic.anchor} : std::nullopt};
    add_placed(
        list, pose,
        {basic.position, basic.rotation, basic.scale, basic.flip_x, basic.flip_y, basic.tint, {}, {}, 0, layout});
}

}  // namespace

View View::showing(const Rect& area, Size target, YAxis y_axis) {
    const Vec2 zoom{static_cast<float>(target.width) / area.width, static_cast<float>(target.height) / area.height};
    const bool up = y_axis == YAxis::up;
    const Vec2 top_left{area.x, up ? area.bottom() : area.y};
    return {Affine::scaling({zoom.x, up ? -zoom.y : zoom.y}) * Affine::translation(-top_left), y_axis};
}

void DrawList::add_basic(const Pose& pose, const detail::BasicPlacement& placement) {
    const auto& [position, scale, anchor, rotation, tint, has_anchor, flip_x, flip_y] = placement;
    const detail::AssetData& asset = detail::AssetData::of(pose.asset());
    const detail::PreparedFrame& frame = detail::prepared_frame(asset, pose.clip(), pose.frame());
    if (frame.texture == nullptr || frame.quads.key == detail::no_run || detail::has_color(asset, pose))
        return add_in_full(*this, pose, placement);
    const Affine matrix = detail::flipped(Transform{{}, rotation, scale}.matrix(), flip_x != pose.mirrored(), flip_y);
    const detail::SpriteCore core{detail::Axes::of(matrix), has_anchor ? detail::point_in(frame.box, anchor) : Vec2{},
                                  tint};
    detail::ListWriter writer{*this};
    detail::emit(core, position, nullptr, frame.quads, view_, writer.room(frame.quads.count).data());
    writer.commit(frame.quads.count, *frame.texture, detail::blend_in(frame.quads.key));
    writer.keep(pose.asset());
}

void DrawList::add_any(const Pose& pose, const Placement& placement) { add_placed(*this, pose, placement); }

void DrawList::begin_layer(const LayerOptions& options) { detail::ListWriter{*this}.begin_isolated(options); }
void DrawList::end_layer() { detail::ListWriter{*this}.end_layer(); }

void DrawList::clear() {
    detail::ListWriter{*this}.rewind({});
    data_.open_layers.clear();
    data_.assets.clear();
    data_.scratch.sampled.local.asset = {};
    data_.skins.clear();
    std::ranges::fill(data_.kept, nullptr);
}

Rect DrawList::bounds() const {
    std::size_t first = 0;
    return detail::content_bounds(*this, commands(), first);
}

}  // namespace kineo

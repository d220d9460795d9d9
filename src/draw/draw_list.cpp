#include "kineo/draw/draw_list.hpp"

#include <optional>

#include "draw/extent.hpp"
#include "draw/mesh_writer.hpp"
#include "draw/skeleton_writer.hpp"
#include "draw/sprite_writer.hpp"
#include "kineo/skeleton/blend.hpp"
#include "kineo/skeleton/skeleton_player.hpp"

namespace kineo {
namespace {

void add_placed(DrawList& list, detail::PlacedSprite& sprite, const Pose& pose, const Placement& placement) {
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

}  // namespace

View View::showing(const Rect& area, Size target, YAxis y_axis) {
    const Vec2 zoom{static_cast<float>(target.width) / area.width, static_cast<float>(target.height) / area.height};
    const bool up = y_axis == YAxis::up;
    const Vec2 top_left{area.x, up ? area.bottom() : area.y};
    return {Affine::scaling({zoom.x, up ? -zoom.y : zoom.y}) * Affine::translation(-top_left), y_axis};
}

void detail::add_basic(DrawList& list, const Pose& pose, const BasicPlacement& placement) {
    PlacedSprite sprite{{.axes = std::bit_cast<Axes>(placement.axes), .tint = placement.tint}, placement.position};
    add_placed(list, sprite, pose, {.layout = {placement.has_anchor ? std::optional{placement.anchor} : std::nullopt}});
}

void DrawList::add_any(const Pose& pose, const Placement& placement) {
    detail::PlacedSprite sprite = detail::placed_sprite(placement);
    if (pose.mirrored()) sprite.core.axes = sprite.core.axes.scaled({-1, 1});
    add_placed(*this, sprite, pose, placement);
}

void DrawList::begin_layer(const LayerOptions& options) { detail::ListWriter{*this}.begin_isolated(options); }
void DrawList::end_layer() { detail::ListWriter{*this}.end_layer(); }

void DrawList::clear() {
    detail::ListWriter{*this}.rewind({});
    data_.open_layers.clear();
    data_.kernel = detail::choose_add_kernel;
    data_.assets.clear();
    data_.scratch.sampled.local.asset = {};
    data_.skins.clear();
    data_.kept.clear();
}

Rect DrawList::bounds() const {
    std::size_t first = 0;
    return detail::content_bounds(*this, commands(), first);
}

}  // namespace kineo

#include <algorithm>

#include "play/state.hpp"
#include "world/world_impl.hpp"

// Slow motion and hit-stop for one sprite and its family.
namespace kineo {

using detail::Row;
using detail::Thaw;

namespace {

/// Works out the scale of `head` and of those below it, and calls `changed` with each whose scale is new.
void inherit_time_scales(detail::TimeScales& scales, const detail::Hierarchy& hierarchy, Row head, std::int64_t now,
                         const auto& changed) {
    const auto inherit = [&](Row row) {
        if (!scales.inherit(row, hierarchy[row].parent, now)) return false;
        changed(row);
        return true;
    };
    if (inherit(head)) hierarchy.for_descendants(head, inherit);
}

}  // namespace

void World::Impl::apply_time_scale(Row row) {
    const std::int32_t scale = time_scales[row].clock.scale;
    clocks.set_time_scale(row, scale);
    tweens.set_time_scale(row, scale, placements);
    animators.wake(row);
}

void World::Impl::update_time_scales(Row head) {
    inherit_time_scales(time_scales, hierarchy, head, clocks.now(), [&](Row row) { apply_time_scale(row); });
}

// Only the end of a freeze changes a scale inside a step, so a sprite's scale changes at most once, from 0. Such a
// sprite stands still through the step, and is then advanced alone through its part of it.
void World::Impl::end_freezes(Flicks dt) {
    const Flicks wall = std::max(dt, Flicks{});
    const std::int64_t start = detail::clock_after(clocks.now(), -wall.count());
    thawed.clear();
    for (const Thaw& thaw : time_scales.count_down(wall)) {
        time_scales.freeze(thaw.row, {});
        inherit_time_scales(time_scales, hierarchy, thaw.row, detail::clock_after(start, thaw.at.count()),
                            [&](Row row) { thawed.push_back({row, thaw.at}); });
    }
    for (const auto& [row, at] : thawed) {
        apply_time_scale(row);
        if (at == wall) continue;
        clocks.advance_alone(row, at, wall, events);
        update_from_clip(row);
        if (is_skeleton(row)) skeletons.advance_alone(row, at, wall, clocks, events);
        tweens.advance_alone(row, at, wall, placements, events);
    }
}

bool World::set_time_scale(SpriteId sprite, double scale) {
    return impl_->with_row(sprite, [&](Row row) {
        impl_->time_scales.set_scale(row, std::max(detail::to_millionths(scale), 0));
        impl_->update_time_scales(row);
    });
}

bool World::freeze(SpriteId sprite, Duration duration) {
    return impl_->with_row(sprite, [&](Row row) {
        impl_->time_scales.freeze(row, std::max(duration.flicks(), Flicks{}));
        impl_->update_time_scales(row);
    });
}

std::optional<double> World::time_scale(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return detail::from_millionths(impl_->time_scales[row].scale); });
}

std::optional<Flicks> World::frozen_for(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->time_scales[row].frozen_for; });
}

}  // namespace kineo

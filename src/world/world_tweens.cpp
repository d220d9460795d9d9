#include <utility>

#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;

TweenId World::start_tween(SpriteId sprite, const Tween& tween, const TweenOptions& options) {
    TweenId run = TweenId::none;
    impl_->animate(sprite, [&](auto& runs, auto& values) { run = detail::start(runs, values, tween, options); });
    return run;
}

bool World::cancel_tween(SpriteId sprite, TweenId run) {
    return impl_->animate(sprite, [&](auto& runs, auto& values) { return detail::cancel(runs, values, run); });
}

bool World::finish_tween(SpriteId sprite, TweenId run) {
    return impl_->animate(sprite, [&](auto& runs, auto& values) { return detail::finish(runs, values, run); });
}

bool World::set_tween_speed(SpriteId sprite, TweenId run, double speed) {
    return impl_->animate(sprite, [&](auto& runs, auto&) { return detail::set_speed(runs, run, speed); });
}

bool World::cancel_tweens(SpriteId sprite) {
    return impl_->animate(sprite, [](auto& runs, auto&) { runs.clear(); });
}

bool World::finish_tweens(SpriteId sprite) { return impl_->animate(sprite, detail::finish_all); }

bool World::set_properties(SpriteId sprite, const Properties& properties) {
    // Running tweens then overwrite the properties that they own.
    return impl_->animate(sprite, [&](auto&, auto& values) { values = properties; });
}

std::optional<Properties> World::properties(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return std::nullopt;
    return impl_->placements.properties[*row];
}

std::optional<Tweener> World::tweener(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return std::nullopt;
    Tweener tweener;
    impl_->tweens.read(*row, impl_->placements, tweener.runs_, tweener.properties_);
    return tweener;
}

bool World::set_tweener(SpriteId sprite, const Tweener& tweener) {
    return impl_->animate(sprite, [&](auto& runs, auto& values) {
        detail::set_time_scale(runs, std::exchange(runs, tweener.runs_).time_scale);
        values = tweener.properties_;
    });
}

}  // namespace kineo

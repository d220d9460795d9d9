#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "model/longest_time.hpp"
#include "world/tweens/sprite_values.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;

TweenChain World::tween(SpriteId sprite) {
    const auto start = [this, sprite](const Tween& made, const TweenOptions& options, Flicks /*stagger*/) {
        return contains(sprite) ? std::optional{start_tween(sprite, made, options)} : std::nullopt;
    };
    return {TweenChain::Target::sprite, start};
}

TweenChain World::tween(std::span<const SpriteId> sprites) {
    return {TweenChain::Target::sprite, [this, group = std::vector(sprites.begin(), sprites.end())](
                                            const Tween& made, TweenOptions options, Flicks stagger) {
                TweenId run = TweenId::none;
                bool all_valid = true;
                for (const SpriteId sprite : group) {
                    run = start_tween(sprite, made, options);
                    all_valid = all_valid && run != TweenId::none;
                    options.delay = std::min(options.delay.flicks() + stagger, detail::longest_time);
                }
                return all_valid ? std::optional{run} : std::nullopt;
            }};
}

TweenChain World::tween(std::string_view name) {
    return {TweenChain::Target::number,
            [this, key = std::string{name}](const Tween& made, const TweenOptions& options, Flicks /*stagger*/) {
                return impl_->numbers.start(key, made, options);
            },
            name};
}

std::optional<float> World::number(std::string_view name) const { return impl_->numbers.value(name); }

bool World::set_number(std::string_view name, float value) {
    if (!std::isfinite(value)) return false;
    impl_->numbers.set(name, value);
    return true;
}

bool World::finish_number(std::string_view name) { return impl_->numbers.finish(name); }

TweenId World::start_tween(SpriteId sprite, const Tween& tween, const TweenOptions& options) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return TweenId::none;
    const bool resizes = (detail::TweenData::of(tween).written & detail::size_extras).any();
    if (resizes && !impl_->placements.has(*row, detail::Feature::size)) {
        const detail::Resolver resolver = impl_->resolver(impl_->transform_cache.y_axis());
        const Rect box = resolver.frame(*row, resolver.clock_row(*row)).box;
        Layout layout = impl_->placements.layout(*row);
        layout.size = Vec2{box.width, box.height};
        set_layout(sprite, layout);
    }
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

bool World::cancel_tweens(SpriteId sprite) { return impl_->animate(sprite, detail::cancel_all); }

bool World::finish_tweens(SpriteId sprite) { return impl_->animate(sprite, detail::finish_all); }

bool World::set_properties(SpriteId sprite, const Properties& properties) {
    return impl_->animate(sprite, [&](auto& runs, auto& values) { detail::set_properties(runs, values, properties); });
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
    impl_->tweens.read(*row, impl_->placements, tweener.runs_, tweener.values_);
    tweener.shown_ = tweener.values_.shown();
    return tweener;
}

bool World::set_tweener(SpriteId sprite, const Tweener& tweener) {
    return impl_->animate(sprite, [&](auto& runs, auto& values) {
        detail::replace(runs, values, tweener.runs_, tweener.values_.properties);
    });
}

}  // namespace kineo

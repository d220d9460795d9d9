#include <algorithm>

#include "play/playback.hpp"
#include "play/state.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;

void World::Impl::set_state(Row row, const PlayerState& state) {
    const bool has_children = placements.has(row, detail::Feature::children);
    const bool was_paused = has_children && pauses_children(row);
    transform_cache.invalidate(row, hierarchy);
    clocks.set(row, state);
    placements.set_mirrored(row, detail::has(state, detail::Flag::mirrored));
    update_from_clip(row);
    animators.wake(row);
    if (has_children && pauses_children(row) != was_paused) update_children(row);
}

void World::Impl::update_from_clip(Row row) {
    placements.set(row, detail::Feature::held_color, clocks.color(row) != white);
    if (placements.has(row, detail::Feature::layout)) {
        placements.cores[row].pivot = detail::pivot_of(placements.layouts[row], clocks.frame(row).box);
    }
}

bool World::Impl::try_switch_clip(Row row, ClipId clip) {
    if (!clocks.try_switch_clip(row, clip)) return false;
    transform_cache.invalidate(row, hierarchy);
    if (depends_on_clips()) update_from_clip(row);
    animators.wake(row);
    return true;
}

bool World::play(SpriteId sprite, ClipRef clip, const PlayOptions& options) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return false;
    const ClipId id = impl_->clocks.asset(*row).find(clip);
    if (options == PlayOptions{} && impl_->try_switch_clip(*row, id)) return true;
    if (detail::already_plays(id, impl_->clocks.stale_state(*row), options)) return true;
    return impl_->control(*row, impl_->clocks.state(*row),
                          [&](auto& asset, auto& state) { return detail::play(asset, state, clip, options); });
}

// The sprites are scattered in memory, so their rows are prefetched.
std::size_t World::play_clips(std::span<const SpriteId> sprites, std::span<const ClipId> clips) {
    assert(sprites.size() == clips.size());
    constexpr std::size_t lead = 8;
    const std::size_t count = std::min(sprites.size(), clips.size());
    std::size_t played = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (i + 2 * lead < count) impl_->handles.prefetch(sprites[i + 2 * lead]);
        const std::optional<Row> ahead = i + lead < count ? impl_->handles.find(sprites[i + lead]) : std::nullopt;
        if (ahead) {
            impl_->clocks.prefetch(*ahead);
            if (impl_->depends_on_clips()) hwy::Prefetch(&impl_->placements.cores[*ahead]);
            impl_->placements.layouts.prefetch(*ahead);
        }
        const std::optional<Row> row = impl_->handles.find(sprites[i]);
        played += (row && impl_->try_switch_clip(*row, clips[i])) || play(sprites[i], clips[i]) ? 1 : 0;
    }
    return played;
}

bool World::queue(SpriteId sprite, ClipRef clip) {
    return impl_->control(sprite, [&](auto& asset, auto& state) { return detail::queue(asset, state, clip); });
}

bool World::pause(SpriteId sprite) { return impl_->control(sprite, detail::pause); }

bool World::resume(SpriteId sprite) { return impl_->control(sprite, detail::resume); }

bool World::stop(SpriteId sprite) { return impl_->control(sprite, detail::stop); }

bool World::seek(SpriteId sprite, Duration time) {
    return impl_->control(sprite, [&](auto& asset, auto& state) { detail::seek(asset, state, time.flicks()); });
}

bool World::seek_frame(SpriteId sprite, std::uint32_t frame) {
    return impl_->control(sprite, [&](auto& asset, auto& state) { return detail::seek_frame(asset, state, frame); });
}

bool World::set_speed(SpriteId sprite, double speed) {
    return impl_->control(sprite, [&](auto& asset, auto& state) { detail::set_speed(asset, state, speed); });
}

bool World::stretch_to(SpriteId sprite, Duration duration) {
    const Flicks time = duration.flicks();
    return impl_->control(sprite, [&](auto& asset, auto& state) { return detail::stretch_to(asset, state, time); });
}

bool World::opt_in(SpriteId sprite, OptInEvents kinds) {
    return impl_->control(sprite, [&](auto& asset, auto& state) { detail::opt_in(asset, state, kinds); });
}

bool World::Impl::rebind(Row row, const Asset& asset) {
    PlayerState state = clocks.state(row);
    const bool kept = detail::rebind(clocks.asset(row), asset, state);
    transform_cache.invalidate(row, hierarchy);
    clocks.set(row, asset, state);
    update_from_clip(row);
    animators.wake(row);
    return kept;
}

bool World::rebind(SpriteId sprite, const Asset& asset) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    return row && impl_->rebind(*row, asset);
}

std::size_t World::rebind(const Asset& from, const Asset& to) {
    std::size_t lost = 0;
    for (Row row = 0; row < impl_->handles.rows(); ++row) {
        if (impl_->handles.is_live(row) && impl_->clocks.asset(row) == from && !impl_->rebind(row, to)) ++lost;
    }
    return lost;
}

Result<void> World::restore(SpriteId sprite, const PlayerState& state) {
    if (!contains(sprite)) return Diagnostic{Severity::error, Place{}, "the sprite is not in this world"};
    Result<void> outcome;
    impl_->control(sprite, [&](auto& asset, auto& current) { outcome = detail::restore(asset, current, state); });
    return outcome;
}

std::optional<Player> World::player(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return std::nullopt;
    PlayerState state = impl_->clocks.state(*row);
    state.clock = clock().count();
    return Player{impl_->clocks.asset(*row), state};
}

std::optional<std::uint32_t> World::frame(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return std::nullopt;
    return impl_->hierarchy[*row].shares_clock ? pose(sprite).frame() : impl_->clocks.frame(*row).index;
}

bool World::finished(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return false;
    const Row clock_row = impl_->resolver(impl_->transform_cache.y_axis()).clock_row(*row);
    return detail::has(impl_->clocks.stale_state(clock_row), detail::Flag::finished);
}

Pose World::pose(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return {};
    const detail::Resolver resolver = impl_->resolver(impl_->transform_cache.y_axis());
    Pose pose = resolver.pose(*row, resolver.clock_row(*row));
    pose.set_mirrored(impl_->placements.has(*row, detail::Feature::mirrored));
    return pose;
}

}  // namespace kineo

#include <algorithm>
#include <utility>

#include "graph/animator_playback.hpp"
#include "play/playback.hpp"
#include "play/state.hpp"
#include "skeleton/skeleton_playback.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;

namespace {

bool play_on_first_track(SkeletonPlayer& player, ClipRef clip, const PlayOptions& options) {
    if (options.direction == Direction::ping_pong) return false;
    TrackOptions on_track{.fade = options.fade,
                          .restart = options.restart,
                          .keep_phase = options.keep_phase,
                          .loop = options.loop,
                          .repeat = options.repeat,
                          .mirrored = options.mirrored};
    if (options.direction) on_track.backward = options.direction == Direction::backward;
    return player.play(clip, on_track);
}

}  // namespace

void World::Impl::set_state(Row row, const PlayerState& playback) {
    if (!is_skeleton(row)) return set_clock_state(row, playback);
    detail::SkeletonPlayback::set_first_track(skeletons.player(row), playback);
    note_skeleton_change(row);
}

void World::Impl::set_clock_state(Row row, const PlayerState& playback) {
    const bool has_children = placements.has(row, detail::Feature::children);
    const bool was_paused = has_children && pauses_children(row);
    transform_cache.invalidate(row, hierarchy);
    clocks.set(row, playback);
    placements.set_mirrored(row, detail::has(playback, detail::Flag::mirrored));
    update_from_clip(row);
    animators.wake(row);
    if (has_children && pauses_children(row) != was_paused) update_children(row);
}

void World::Impl::update_from_clip(Row row) {
    placements.set(row, detail::Feature::held_color, clocks.color(row) != white);
    if (placements.has(row, detail::Feature::anchor))
        placements.cores[row].pivot = detail::point_in(clocks.frame(row).box, placements.anchors[row]);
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
    if (impl_->is_skeleton(*row)) {
        return impl_->control_skeleton(*row, [&](auto& player) { return play_on_first_track(player, id, options); });
    }
    return impl_->control(*row, impl_->clocks.state(*row),
                          [&](auto& asset, auto& state) { return detail::play(asset, state, clip, options); });
}

std::size_t World::play_clips(std::span<const SpriteId> sprites, std::span<const ClipId> clips) {
    assert(sprites.size() == clips.size());
    Impl& impl = *impl_;
    const auto prefetch = [&](Row row) {
        impl.clocks.prefetch(row);
        if (impl.depends_on_clips()) hwy::Prefetch(&impl.placements.cores[row]);
        impl.placements.anchors.prefetch(row);
    };
    std::size_t played = 0;
    impl.handles.for_each_scattered_row(
        sprites.first(std::min(sprites.size(), clips.size())), prefetch, [&](std::size_t i, Row row) {
            played += impl.try_switch_clip(row, clips[i]) || play(sprites[i], clips[i]) ? 1 : 0;
        });
    return played;
}

bool World::queue(SpriteId sprite, ClipRef clip, std::optional<Duration> fade) {
    if (const std::optional<Row> row = impl_->handles.find(sprite); row && impl_->is_skeleton(*row)) {
        return impl_->control_skeleton(*row, [&](auto& player) { return player.queue(clip, {.fade = fade}); });
    }
    return impl_->control(sprite, [&](auto& asset, auto& state) { return detail::queue(asset, state, clip); });
}

bool World::pause(SpriteId sprite) { return impl_->control(sprite, detail::pause); }

bool World::resume(SpriteId sprite) { return impl_->control(sprite, detail::resume); }

bool World::stop(SpriteId sprite) {
    return edit_skeleton(sprite, &SkeletonPlayer::stop) || impl_->control(sprite, detail::stop);
}

bool World::seek(SpriteId sprite, Duration time) {
    if (const std::optional<Row> row = impl_->handles.find(sprite); row && impl_->is_skeleton(*row)) {
        return impl_->control_skeleton(*row, [&](SkeletonPlayer& player) {
            player.seek(time);
            return true;
        });
    }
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

// A graph's speed is kept as a stretch, which would keep the clip's old length. So it is worked out again.
bool World::Impl::rebind(Row row, const Asset& asset) {
    const Animator* animator = animators.find(row);
    const double factor = animator != nullptr ? detail::AnimatorPlayback::speed(*animator) : 1;
    const auto speed_in = [&](const Asset& clips, const PlayerState& playback) {
        const bool is_scaled =
            detail::has(playback, detail::Flag::stretched) && detail::current_clip(playback) != ClipId::none;
        return is_scaled ? detail::to_millionths(clips.clip(detail::current_clip(playback)).speed * factor)
                         : playback.clip_speed;
    };
    const bool has_graphs_speed = factor != 1 && speed_in(clocks.asset(row), state(row)) == state(row).clip_speed;
    const bool kept = rebind_playback(row, asset);
    if (has_graphs_speed) {
        control(row, state(row),
                [&](const Asset& clips, PlayerState& playback) { playback.clip_speed = speed_in(clips, playback); });
    }
    return kept;
}

bool World::Impl::rebind_playback(Row row, const Asset& asset) {
    if (is_skeleton(row) && asset.skeleton() != nullptr) {
        clocks.set(row, asset, clocks.stale_state(row));
        const bool kept_all = skeletons.player(row).rebind(asset);
        note_skeleton_change(row);
        return kept_all;
    }
    PlayerState playback = state(row);
    const bool kept = detail::rebind(clocks.asset(row), asset, playback);
    transform_cache.invalidate(row, hierarchy);
    clocks.set(row, asset, playback);
    update_kind(row);
    update_from_clip(row);
    animators.wake(row);
    return kept;
}

bool World::rebind(SpriteId sprite, const Asset& asset) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    return row && impl_->rebind(*row, asset);
}

std::size_t World::rebind(const Asset& from, const Asset& to) {
    const std::pair assets{from, to};  // Either may be a player's own, which does not last.
    std::size_t lost = 0;
    for (Row row = 0; row < impl_->handles.rows(); ++row) {
        if (impl_->handles.is_live(row) && impl_->clocks.asset(row) == assets.first &&
            !impl_->rebind(row, assets.second))
            ++lost;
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
    PlayerState state = impl_->state(*row);
    state.clock = clock().count();
    return Player{impl_->clocks.asset(*row), state};
}

std::optional<std::uint32_t> World::frame(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return std::nullopt;
    return impl_->hierarchy[*row].shares_clock || impl_->is_skeleton(*row) ? pose(sprite).frame()
                                                                           : impl_->clocks.frame(*row).index;
}

bool World::finished(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return false;
    const Row clock_row = impl_->resolver(impl_->transform_cache.y_axis()).clock_row(*row);
    if (const SkeletonPlayer* player = impl_->skeletons.find(clock_row)) return player->finished();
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

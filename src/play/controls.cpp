#include <cmath>

#include "play/playback.hpp"
#include "play/start_clip.hpp"
#include "play/timeline.hpp"

namespace kineo::detail {
namespace {

void move_to(PlayerState& state, std::int64_t time) {
    state.time = time;
    state.remainder = 0;
}

void override_current(const AssetData& asset, PlayerState& state, const PlayOptions& options) {
    const PlayerState before = state;
    apply_overrides(state, options);
    const auto differs = [&](Flag flag) { return has(state, flag) != has(before, flag); };
    if (state.passes == before.passes && !differs(Flag::backward) && !differs(Flag::ping_pong)) return;

    state.cycles = 0;
    clear(state, Flag::finished);
    // A slot on a ping-pong's way back may no longer exist; the same frame on the way out always does.
    const Timeline old_timeline{asset, before};
    const std::int64_t slot = old_timeline.slot_at(state.time);
    if (slot >= Timeline{asset, state}.slots())
        state.time += old_timeline.start(old_timeline.frame_in(slot)) - old_timeline.start(slot);
    place_at_start_if_unstarted(asset, state);
}

bool remember_clip_name(PlayerState& state, ClipRef clip, const PlayOptions& options) {
    const std::optional<std::string_view> name = clip.name();
    if (!name) return false;
    if (has(state, Flag::clip_is_hash) && state.clip == name_hash(*name) && !has(state, Flag::stopped) &&
        !options.restart) {
        apply_overrides(state, options);
        return true;
    }
    reset_for_new_clip(state);
    apply_overrides(state, options);
    state.clip = name_hash(*name);
    set(state, Flag::clip_is_hash);
    return true;
}

}  // namespace

void apply_current_color_change(const Asset& asset, PlayerState& state) {
    if (current_clip(state) == ClipId::none || has(state, Flag::unstarted)) return;
    if (AssetData::of(asset).clip_info[state.clip].changes_color) state.color = pose_of(asset, state).color();
}

void apply_overrides(PlayerState& state, const PlayOptions& options) {
    if (options.mirrored) set(state, Flag::mirrored, *options.mirrored);
    if (options.repeat > 0 || options.loop) {
        const std::uint16_t unless_repeated = options.loop == true ? 0 : 1;
        state.passes = options.repeat > 0 ? options.repeat : unless_repeated;
        set(state, Flag::passes_overridden);
    }
    if (options.direction) {
        set(state, Flag::backward, options.direction == Direction::backward);
        set(state, Flag::ping_pong, options.direction == Direction::ping_pong);
    }
}

void place_at_start_if_unstarted(const AssetData& asset, PlayerState& state) {
    if (current_clip(state) == ClipId::none || !has(state, Flag::unstarted) || has(state, Flag::stopped)) return;
    move_to(state, runs_backward(state) ? Timeline{asset, state}.length() : 0);
}

void scale_position(PlayerState& state, std::int64_t from, std::int64_t to) {
    if (from == to) return;
    if (from == 0 || to == 0) return move_to(state, 0);
    if (state.time >= from) return move_to(state, to);
    const double phase = static_cast<double>(state.time) / static_cast<double>(from);
    move_to(state, std::min<std::int64_t>(std::llround(phase * static_cast<double>(to)), to - 1));
}

PlayerState initial_state(const Asset& asset) {
    PlayerState state;
    if (asset.clips().empty()) return state;
    state.clip = 0;
    start(AssetData::of(asset), state, ClipId{0});
    return state;
}

bool play(const Asset& asset, PlayerState& state, ClipRef clip, const PlayOptions& options) {
    if (!asset) return remember_clip_name(state, clip, options);
    const AssetData& data = AssetData::of(asset);
    const ClipId id = data.find(clip);
    if (id == ClipId::none) return false;
    if (id == current_clip(state) && !options.restart && !has(state, Flag::stopped)) {
        override_current(data, state, options);
        return true;
    }

    apply_current_color_change(asset, state);
    const PlayerState before = state;
    start(data, state, id);
    apply_overrides(state, options);
    place_at_start_if_unstarted(data, state);
    if (options.keep_phase && !has(before, Flag::unstarted | Flag::finished)) {
        state.time = before.time;
        state.remainder = before.remainder;
        scale_position(state, Timeline{data, before}.length(), Timeline{data, state}.length());
        clear(state, Flag::unstarted);
    }
    return true;
}

bool already_plays(ClipId clip, const PlayerState& state, const PlayOptions& options) {
    return clip != ClipId::none && clip == current_clip(state) && options == PlayOptions{} &&
           !has(state, Flag::stopped);
}

bool queue(const Asset& asset, PlayerState& state, ClipRef clip) {
    if (has(state, Flag::finished | Flag::stopped)) return play(asset, state, clip, {.restart = true});
    if (const std::optional<std::string_view> name = clip.name(); name && !asset) {
        state.queued = name_hash(*name);
        set(state, Flag::queued_is_hash);
        return true;
    }
    const ClipId id = asset.find(clip);
    if (id == ClipId::none) return false;
    set_queued(state, id);
    place_at_start_if_unstarted(AssetData::of(asset), state);
    return true;
}

void pause(const Asset& /*asset*/, PlayerState& state) { set(state, Flag::paused); }

void resume(const Asset& asset, PlayerState& state) {
    clear(state, Flag::paused | Flag::stopped);
    place_at_start_if_unstarted(AssetData::of(asset), state);
}

void stop(const Asset& asset, PlayerState& state) {
    apply_current_color_change(asset, state);
    rewind(state);
    set(state, Flag::paused | Flag::stopped);
}

void seek(const Asset& asset, PlayerState& state, Flicks time) {
    if (current_clip(state) == ClipId::none) return;
    apply_current_color_change(asset, state);
    if (has(state, Flag::finished) && state.cycles > 0) --state.cycles;
    clear(state, Flag::unstarted | Flag::finished | Flag::stopped);
    const Timeline timeline{AssetData::of(asset), state};
    if (state.passes == 0 && timeline.cycle_length() > 0) {
        const std::int64_t rest = time.count() % timeline.cycle_length();
        move_to(state, rest < 0 ? rest + timeline.cycle_length() : rest);
    } else {
        move_to(state, std::clamp<std::int64_t>(time.count(), 0, timeline.length()));
    }
}

bool seek_frame(const Asset& asset, PlayerState& state, std::uint32_t frame) {
    if (current_clip(state) == ClipId::none) return false;
    const std::span<const Frame> frames = asset.frames(asset.clip(current_clip(state)));
    if (frame >= frames.size()) return false;
    seek(asset, state, frames[frame].start);
    return true;
}

void set_speed(const Asset& asset, PlayerState& state, double speed) {
    state.speed = to_millionths(speed);
    place_at_start_if_unstarted(AssetData::of(asset), state);
}

bool stretch_to(const Asset& asset, PlayerState& state, Flicks duration) {
    if (current_clip(state) == ClipId::none || duration <= Flicks{}) return false;
    const std::int64_t length = Timeline{AssetData::of(asset), state}.length();
    if (length == 0) return false;
    // Rounding up means that the pass is over when the duration is.
    const double speed = std::ceil(static_cast<double>(length) * unit_speed / static_cast<double>(duration.count()));
    const auto size = static_cast<std::int32_t>(std::min<double>(speed, fastest_speed));
    state.clip_speed = state.clip_speed < 0 ? -size : size;
    set(state, Flag::stretched);
    place_at_start_if_unstarted(AssetData::of(asset), state);
    return true;
}

void opt_in(const Asset& /*asset*/, PlayerState& state, OptInEvents kinds) {
    set(state, Flag::report_frames, kinds.frame_changed);
    set(state, Flag::report_cycles, kinds.cycled);
}

}  // namespace kineo::detail

#pragma once

#include "play/timeline.hpp"

// Starting a clip. It is inline because a World does it for many sprites in a tick.
namespace kineo::detail {

/// Goes back to time 0 and drops the queued clip.
constexpr void rewind(PlayerState& state) {
    state.time = 0;
    state.remainder = 0;
    state.cycles = 0;
    set_queued(state, ClipId::none);
    set(state, Flag::unstarted);
    clear(state, Flag::finished);
}

/// Rewinds, resumes, and drops the last clip's overrides.
constexpr void reset_for_new_clip(PlayerState& state) {
    rewind(state);
    clear(state, Flag::backward | Flag::ping_pong | Flag::passes_overridden | Flag::stretched);
    clear(state, Flag::paused | Flag::stopped);
}

/// Takes the current clip's loop flag and speed, except where the caller has overridden them.
inline void apply_clip_defaults(const AssetData& asset, PlayerState& state) {
    if (!has(state, Flag::passes_overridden)) state.passes = passes_of(asset.clips[state.clip]);
    if (!has(state, Flag::stretched)) state.clip_speed = asset.clip_info[state.clip].speed;
}

/// Makes `clip` current, from its start, with no overrides.
inline void start(const AssetData& asset, PlayerState& state, ClipId clip) {
    if (clip != current_clip(state)) set(state, Flag::clip_changed);
    reset_for_new_clip(state);
    state.clip = index(clip);
    clear(state, Flag::clip_is_hash);
    apply_clip_defaults(asset, state);
    if (runs_backward(state)) state.time = asset.clips[state.clip].duration.count();
}

}  // namespace kineo::detail

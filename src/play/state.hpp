#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "kineo/model/asset.hpp"
#include "kineo/play/player_state.hpp"
#include "model/speed.hpp"

// A live PlayerState is the form that playback works on. Its `clip` and `queued` are ids, or each a `name_hash` until
// the asset arrives. player_saving.cpp converts to and from the form that a game sees.
namespace kineo::detail {

/// The count of cycles stops here, so that adding a step's cannot overflow.
inline constexpr std::int64_t max_cycles = (std::int64_t{1} << 62) - 1;

/// Saved states hold these values, so none may change.
enum class Flag : std::uint32_t {
    unstarted = 1U << 0,     ///< The clip is at its start and no step has entered its first frame.
    clip_changed = 1U << 1,  ///< The next step must fire a clip_changed event.
    paused = 1U << 2,
    stopped = 1U << 3,  ///< Implies `paused`.
    finished = 1U << 4,
    backward = 1U << 5,
    ping_pong = 1U << 6,
    passes_overridden = 1U << 7,  ///< `passes` came from the caller, not from the clip.
    stretched = 1U << 8,          ///< `clip_speed` came from the caller, not from the clip.
    clip_is_hash = 1U << 9,
    queued_is_hash = 1U << 10,
    report_frames = 1U << 11,
    report_cycles = 1U << 12,
    mirrored = 1U << 13,
    all = (1U << 14) - 1,
};

[[nodiscard]] constexpr Flag operator|(Flag a, Flag b) {
    return static_cast<Flag>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

/// Whether any of `flags` is set.
[[nodiscard]] constexpr bool has(const PlayerState& state, Flag flags) {
    return (state.flags & static_cast<std::uint32_t>(flags)) != 0;
}

constexpr void set(PlayerState& state, Flag flags, bool on = true) {
    const auto bits = static_cast<std::uint32_t>(flags);
    state.flags = on ? state.flags | bits : state.flags & ~bits;
}

constexpr void clear(PlayerState& state, Flag flags) { set(state, flags, false); }

[[nodiscard]] constexpr ClipId current_clip(const PlayerState& state) {
    return has(state, Flag::clip_is_hash) ? ClipId::none : ClipId{state.clip};
}

[[nodiscard]] constexpr ClipId queued_clip(const PlayerState& state) {
    return has(state, Flag::queued_is_hash) ? ClipId::none : ClipId{state.queued};
}

constexpr void set_queued(PlayerState& state, ClipId clip) {
    state.queued = static_cast<std::uint32_t>(clip);
    clear(state, Flag::queued_is_hash);
}

/// Whether a step can change anything but the clock.
[[nodiscard]] constexpr bool running(const PlayerState& state) {
    return current_clip(state) != ClipId::none && !has(state, Flag::paused | Flag::finished);
}

/// Uses only the signs, so a backward clip is still backward at speed 0.
[[nodiscard]] constexpr bool runs_backward(const PlayerState& state) {
    return ((state.speed < 0) != (state.clip_speed < 0)) != has(state, Flag::backward);
}

/// A product of millionths. It is rounded away from 0, so that it keeps its sign.
[[nodiscard]] inline std::int32_t scaled_speed(std::int32_t speed, std::int32_t scale) {
    const std::int64_t product = (std::abs(std::int64_t{speed}) * scale + unit_speed - 1) / unit_speed;
    const auto size = static_cast<std::int32_t>(std::min<std::int64_t>(product, fastest_speed));
    return speed < 0 ? -size : size;
}

/// Clip time for each unit of wall time, in millionths, whichever way it runs. It is rounded up, so that a very low
/// speed does not become 0.
[[nodiscard]] inline std::int32_t rate_of(const PlayerState& state) {
    const std::int64_t product = std::int64_t{state.speed} * state.clip_speed;
    return static_cast<std::int32_t>(
        std::min<std::int64_t>((std::abs(product) + unit_speed - 1) / unit_speed, std::int64_t{2} * fastest_speed));
}

/// The state that plays, in wall time, as `state` does under a time scale in millionths.
[[nodiscard]] inline PlayerState with_time_scale(PlayerState state, std::int32_t scale) {
    if (scale != unit_speed) state.speed = scaled_speed(state.speed, scale);
    return state;
}

/// Clocks wrap rather than overflow.
[[nodiscard]] constexpr std::int64_t clock_after(std::int64_t clock, std::int64_t dt) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(clock) + static_cast<std::uint64_t>(dt));
}

[[nodiscard]] constexpr Flicks clock_gap(std::int64_t from, std::int64_t to) {
    return Flicks{static_cast<std::int64_t>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from))};
}

}  // namespace kineo::detail

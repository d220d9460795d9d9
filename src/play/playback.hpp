#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/events.hpp"
#include "kineo/model/pose.hpp"
#include "kineo/play/play_options.hpp"
#include "kineo/play/player_state.hpp"
#include "model/asset_data.hpp"

// The playback functions that Player and World share. Each does what the Player method of its name documents.
namespace kineo::detail {

[[nodiscard]] PlayerState initial_state(const Asset& asset);

bool play(const Asset& asset, PlayerState& state, ClipRef clip, const PlayOptions& options);
/// Whether `play` would succeed and change nothing. Games ask for the current clip at every tick.
[[nodiscard]] bool already_plays(ClipId clip, const PlayerState& state, const PlayOptions& options);
/// Puts `clip` in the place of the current one, as another view of the same action: the phase, the count of passes and
/// all else go on. If the two have events on equally many frames, none of those is repeated or skipped.
void swap_clip(const Asset& asset, PlayerState& state, ClipId clip);
bool queue(const Asset& asset, PlayerState& state, ClipRef clip);
void pause(const Asset& asset, PlayerState& state);
void resume(const Asset& asset, PlayerState& state);
void stop(const Asset& asset, PlayerState& state);
void seek(const Asset& asset, PlayerState& state, Flicks time);
bool seek_frame(const Asset& asset, PlayerState& state, std::uint32_t frame);
void set_speed(const Asset& asset, PlayerState& state, double speed);
bool stretch_to(const Asset& asset, PlayerState& state, Flicks duration);
void opt_in(const Asset& asset, PlayerState& state, OptInEvents kinds);

/// Where a step appends its events.
struct EventSink {
    std::vector<Event>* events = nullptr;
    /// Once `events` holds this many, a loop or a cycle of `next` clips reports only its first and last passes.
    std::size_t budget = std::numeric_limits<std::size_t>::max();
};

/// True if it dropped the events of some passes.
bool advance(const Asset& asset, PlayerState& state, Flicks dt, EventSink sink = {});

bool rebind(const Asset& from, const Asset& to, PlayerState& state);
[[nodiscard]] PlayerState save(const Asset& asset, PlayerState state);
Result<void> restore(const Asset& asset, PlayerState& state, std::span<const std::byte> saved);
Result<void> restore(const Asset& asset, PlayerState& state, const PlayerState& saved);

[[nodiscard]] std::uint32_t frame_of(const Asset& asset, const PlayerState& state);
[[nodiscard]] Pose pose_of(const Asset& asset, const PlayerState& state);
/// The time among the clip's own frames. It differs from `state.time` on a ping-pong's way back.
[[nodiscard]] Flicks time_in_clip(const Asset& asset, const PlayerState& state);
/// The pose at a time that `time_in_clip` gave, or at the clip's end if that is sooner.
[[nodiscard]] Pose pose_at(const Asset& asset, ClipId clip, Flicks time);

// Helpers that the functions above share.

/// A frame that has been shown sets the colour, even if no step has left it yet.
void apply_current_color_change(const Asset& asset, PlayerState& state);
/// Takes the loop flag, repeat count, direction and mirroring that `options` give.
void apply_overrides(PlayerState& state, const PlayOptions& options);
/// Moves a clip that has not been stepped yet to where it starts: its end, if it runs backwards.
void place_at_start_if_unstarted(const AssetData& asset, PlayerState& state);
/// Resets `state.color` if the asset has no colour changes, since nothing could ever undo it.
void reset_color_if_unused(const AssetData& asset, PlayerState& state);
/// Keeps `state` at the same fraction of a pass whose length changes from `from` to `to`.
void scale_position(PlayerState& state, std::int64_t from, std::int64_t to);
/// The same, and a stretched clip still takes as long.
void rescale_pass(PlayerState& state, std::int64_t old_length, std::int64_t new_length);

}  // namespace kineo::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/pose.hpp"
#include "kineo/play/events.hpp"
#include "kineo/play/frame_countdown.hpp"
#include "kineo/play/play_options.hpp"
#include "kineo/play/player_state.hpp"

namespace kineo {

/// Plays one sprite. A small value: copy it, or keep it in a component.
///
/// Playback is exact. Advancing by a and then by b leaves the same state and fires the same events as advancing by
/// a + b, at any speed and on any machine. One that was moved from can only be assigned to or destroyed.
class Player {
public:
    /// With no asset yet. Clip names given meanwhile are remembered until `rebind` brings one.
    Player() = default;
    /// Starts on the first clip.
    explicit Player(Asset asset);

    /// False, changing nothing, if there is no such clip. Asking for the current clip does not restart it, so this can
    /// be called every tick. Starting a clip ends a pause and drops a queued clip.
    bool play(ClipRef clip, const PlayOptions& options = {});
    /// Plays `clip` when the current one ends, in place of its `next`; a loop ends with its current pass. One clip can
    /// wait. If the current one has finished or is stopped, it starts now. False if there is no such clip.
    bool queue(ClipRef clip);

    void pause();
    /// Goes on after `pause`, or starts the clip again after `stop`.
    void resume();
    /// Goes back to time 0 and stays there.
    void stop();

    /// Jumps to a time in the clip, before speed: wrapped into a loop, else clamped. Fires nothing.
    void seek(Duration time);
    /// Jumps to the start of a frame. False if there is none such.
    bool seek_frame(std::uint32_t frame);

    /// Multiplies the clip's speed, and lasts from clip to clip. Negative runs backwards. To the nearest millionth,
    /// within ±1000; NaN is 0.
    void set_speed(double speed);
    /// Replaces the current clip's own speed so that a pass takes `duration`, or up to a millionth of a speed faster.
    /// False if the clip or the duration has no length.
    bool stretch_to(Duration duration);
    void opt_in(OptInEvents kinds);

    /// Moves on by `dt`; less than 0 counts as 0. `events` is emptied and gets everything that the step crossed, except
    /// that of more than 1,000 whole passes only the first and last are reported.
    void advance(Duration dt, Events& events) {
        events.events_.clear();
        if (!countdown_.step(dt.flicks())) advance_state(dt.flicks(), &events);
    }
    void advance(Duration dt) {
        if (!countdown_.step(dt.flicks())) advance_state(dt.flicks(), nullptr);
    }
    /// Advances until `clock()` reads `time`, so that a music clock can drive playback without drift. An earlier time,
    /// as a jittering clock gives, is a step of 0; after a real jump, use `set_clock`.
    void advance_to(Duration time, Events& events);
    void advance_to(Duration time);
    /// Changes what `clock()` reads and nothing else.
    void set_clock(Duration time);

    /// Moves to another asset, keeping the clip by name and how far through it is. If the asset lacks the current clip,
    /// its first one starts; false then, or if it lacks the queued one.
    bool rebind(Asset asset);

    /// Everything but the asset, for a saved game: the bytes of `state()`. Later releases restore them, on machines of
    /// the same byte order.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Finds the saved clips by name. Fails, changing nothing, if the bytes are damaged, if the asset lacks the current
    /// or the queued clip, or if the saved time is past the clip's end.
    Result<void> restore(std::span<const std::byte> saved);
    /// As `save`, but a plain value that allocates nothing: for rollback, comparing and hashing.
    [[nodiscard]] PlayerState state() const;
    /// As `restore` of bytes, from a `state()`.
    Result<void> restore(const PlayerState& state);

    [[nodiscard]] const Asset& asset() const { return asset_; }
    [[nodiscard]] Pose pose() const;
    /// `ClipId::none` while there is no asset, or it has no clips.
    [[nodiscard]] ClipId clip() const;
    [[nodiscard]] std::string_view clip_name() const;
    [[nodiscard]] std::uint32_t frame() const { return countdown_.frame; }
    /// Into the current pass, before speed.
    [[nodiscard]] Flicks time() const { return Flicks{live_state().time}; }
    /// The sum of all steps, paused or not.
    [[nodiscard]] Flicks clock() const;
    /// Passes of the current clip that are complete.
    [[nodiscard]] std::int64_t cycles() const { return live_state().cycles; }
    [[nodiscard]] double speed() const;
    /// The clip has ended and none followed.
    [[nodiscard]] bool finished() const;
    /// Also true when stopped.
    [[nodiscard]] bool paused() const;

private:
    friend class Animator;
    friend class World;
    Player(Asset asset, const PlayerState& live);

    /// As of now, with the ids of its clips where `state` gives hashes.
    [[nodiscard]] PlayerState live_state() const;
    void set_live_state(const PlayerState& live);
    template <class Function, class... Arguments>
    auto control(Function function, const Arguments&... arguments);
    void advance_state(Flicks dt, Events* events);

    Asset asset_;
    PlayerState state_;
    detail::FrameCountdown countdown_;
};

/// What a player shows `time` after starting `clip`, with speed, loops and `next` applied. Nothing for an unknown clip.
[[nodiscard]] Pose sample(const Asset& asset, ClipRef clip, Duration time, const PlayOptions& options = {});

}  // namespace kineo

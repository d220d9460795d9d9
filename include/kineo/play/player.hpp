#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/events.hpp"
#include "kineo/model/pose.hpp"
#include "kineo/play/frame_countdown.hpp"
#include "kineo/play/play_options.hpp"
#include "kineo/play/player_state.hpp"

namespace kineo {

/// Plays one sprite. A small value: copy it, or keep it in a component.
///
/// Playback is exact. Advancing by a and then by b leaves the same state and fires the same events as advancing by
/// a + b, at any speed and on any machine. A moved-from player can only be assigned to or destroyed.
class Player {
public:
    /// A player with no asset yet. Clip names given to it are remembered until `rebind` supplies one.
    Player() = default;
    /// Starts on the first clip.
    explicit Player(Asset asset);

    /// Starts a clip, ending any pause and dropping any queued clip. Asking for the current clip does not restart it,
    /// so this can be called every tick. False, changing nothing, if there is no such clip.
    bool play(ClipRef clip, const PlayOptions& options = {});
    /// Plays `clip` when the current one ends, in place of its `next`; a loop ends with its current pass. Only one clip
    /// can be queued. If the current one has finished or is stopped, it starts now. False if there is no such clip.
    bool queue(ClipRef clip);

    /// Freezes playback at the current time.
    void pause();
    /// Continues after `pause`, or starts the clip again after `stop`.
    void resume();
    /// Goes back to time 0 and stays there.
    void stop();

    /// Jumps to a time in the clip, before speed: wrapped into a loop, else clamped. Fires nothing.
    void seek(Duration time);
    /// Jumps to the start of a frame. False if there is no such frame.
    bool seek_frame(std::uint32_t frame);

    /// Sets the player's speed, which multiplies each clip's own. A negative speed plays backwards. It is rounded to a
    /// millionth and clamped to ±1000; NaN counts as 0.
    void set_speed(double speed);
    /// Replaces the current clip's own speed so that a pass takes `duration`, or up to a millionth of a speed faster.
    /// False if the clip or the duration has no length.
    bool stretch_to(Duration duration);
    /// Chooses which optional kinds of event to report.
    void opt_in(OptInEvents kinds);

    /// Advances by `dt`; less than 0 counts as 0. `events` is cleared and then gets every event of the step. If the
    /// step covers more than 1,000 whole passes, only the first and last are reported.
    void advance(Duration dt, Events& events) {
        events.events_.clear();
        if (!countdown_.step(dt.flicks())) advance_state(dt.flicks(), &events);
    }
    /// Advances without reporting events.
    void advance(Duration dt) {
        if (!countdown_.step(dt.flicks())) advance_state(dt.flicks(), nullptr);
    }
    /// Advances until `clock()` reads `time`, so that a music clock can drive playback without drift. An earlier time,
    /// as a jittering clock gives, is a step of 0; after a real jump, use `set_clock`.
    void advance_to(Duration time, Events& events);
    /// As `advance_to` with events, but reports none.
    void advance_to(Duration time);
    /// Changes what `clock()` reads and nothing else.
    void set_clock(Duration time);

    /// Switches to another asset, keeping the clip (by name) and the fraction of it that has played. If the asset lacks
    /// the current clip, its first clip starts. False if it lacks the current or the queued clip.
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
    /// What the sprite looks like now.
    [[nodiscard]] Pose pose() const {
        return countdown_.frame_gives_pose ? Pose{asset_, ClipId{state_.clip}, frame(), state_.color, shown_frame()}
                                           : live_pose();
    }
    /// The current clip; `ClipId::none` if there is no asset, or it has no clips.
    [[nodiscard]] ClipId clip() const;
    /// The current clip's name; empty if there is none.
    [[nodiscard]] std::string_view clip_name() const;
    /// The current frame's index in its clip.
    [[nodiscard]] std::uint32_t frame() const { return countdown_.frame - countdown_.first_frame; }
    /// The time into the current pass, in the clip's own time.
    [[nodiscard]] Flicks time() const { return Flicks{live_state().time}; }
    /// The sum of all steps, paused or not.
    [[nodiscard]] Flicks clock() const;
    /// How many passes of the current clip are complete.
    [[nodiscard]] std::int64_t cycles() const { return live_state().cycles; }
    /// The speed given to `set_speed`.
    [[nodiscard]] double speed() const;
    /// Whether the clip has ended and no other followed it.
    [[nodiscard]] bool finished() const;
    /// Whether the player is paused or stopped.
    [[nodiscard]] bool paused() const;

private:
    friend class Animator;
    friend class DrawList;
    friend class World;
    Player(Asset asset, const PlayerState& live);

    /// The state as of now, with clip ids where `state` has hashes.
    [[nodiscard]] PlayerState live_state() const;
    [[nodiscard]] Pose live_pose() const;
    [[nodiscard]] detail::ShownFrame shown_frame() const {
        return {countdown_.frame, countdown_.mirrored, countdown_.is_plain};
    }
    void set_live_state(const PlayerState& live);
    template <class Function, class... Arguments>
    auto control(Function function, const Arguments&... arguments);
    void advance_state(Flicks dt, Events* events);

    Asset asset_;
    PlayerState state_;
    detail::FrameCountdown countdown_;
};

/// What a player shows `time` after starting `clip`, with speed, loops and `next` applied. An empty pose for an unknown
/// clip.
[[nodiscard]] Pose sample(const Asset& asset, ClipRef clip, Duration time, const PlayOptions& options = {});

}  // namespace kineo

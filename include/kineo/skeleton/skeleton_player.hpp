#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/events.hpp"
#include "kineo/skeleton/skeleton_pose.hpp"
#include "kineo/skeleton/skeleton_state.hpp"

namespace kineo {

namespace detail {
struct SkeletonPlayback;
}

/// How to play a skeleton's clip. `loop`, `repeat` and `backward` last until another clip starts on the track. If they
/// are given for the current clip, they take effect from its current position.
struct TrackOptions {
    std::uint32_t track = 0;  ///< Higher tracks are laid over lower ones.
    /// How long the clip takes to fade in from what the track shows. If unset, its own `Clip::fade`, or none if no
    /// clip has begun there.
    std::optional<Duration> fade{};
    bool restart = false;            ///< For `play`: start again even if the clip is current.
    bool keep_phase = false;         ///< For `play`: start at the same fraction of a pass as the current clip is at.
    bool after_queued = false;       ///< For `queue`: wait behind the queued clips, instead of replacing them.
    std::optional<bool> loop{};      ///< Overrides the clip's own flag.
    std::uint16_t repeat = 0;        ///< Play this many passes, then end. If not 0, it overrides `loop`.
    std::optional<bool> backward{};  ///< From the end. Fires no authored events and does not take the clip's `next`.
    std::optional<bool> mirrored{};  ///< For `play`: as `PlayOptions::mirrored`, for the whole skeleton.
};

/// The game's changes to a blended pose: a lambda that takes a `SkeletonPose&`, or none. It keeps no copy of the
/// function, so use it for arguments only.
class PoseEdit {
public:
    PoseEdit() = default;
    template <class Function>
        requires std::invocable<const Function&, SkeletonPose&>
    PoseEdit(const Function& function)
        : function_{&function},
          call_{[](const void* erased, SkeletonPose& pose) { (*static_cast<const Function*>(erased))(pose); }} {}

    void operator()(SkeletonPose& pose) const {
        if (call_ != nullptr) call_(function_, pose);
    }

private:
    const void* function_ = nullptr;
    void (*call_)(const void*, SkeletonPose&) = nullptr;
};

/// Plays one skeleton: clips on tracks, with cross-fades. A small value: copy it, or keep it in a component.
///
/// Playback is exact. Advancing by a and then by b leaves the same state, fires the same events and gives the same pose
/// as advancing by a + b, on any machine. A moved-from player can only be assigned to or destroyed.
class SkeletonPlayer {
public:
    /// Tracks are numbered below this. A call about any other does nothing.
    static constexpr std::uint32_t max_tracks = 32;

    /// A player with no asset, and so no clips.
    SkeletonPlayer() = default;
    /// Starts on the first clip. If the asset has no skeleton, the clips play but the pose is empty.
    explicit SkeletonPlayer(Asset asset);

    /// Starts a clip, dropping the track's queue; on track 0 it also ends any pause. Asking for the current clip does
    /// not restart it, so this can be called every tick. False, changing nothing, if there is no such clip.
    bool play(ClipRef clip, const TrackOptions& options = {});
    /// Plays `clip` when the track's current one ends, in place of its `next`; a loop ends with its current pass. If
    /// nothing is playing there, it starts now. False if there is no such clip, or if eight are already waiting.
    bool queue(ClipRef clip, const TrackOptions& options = {});
    /// Fades a track out, to what lies below it: lower tracks, or else the setup pose.
    void clear(std::uint32_t track, Duration fade = Flicks{});
    /// As `clear`, once the track's current and queued clips have ended. False if eight are already waiting.
    bool queue_clear(std::uint32_t track, Duration fade = Flicks{});

    /// Freezes all tracks, fades and physics.
    void pause();
    /// Continues after `pause`, or starts the clips again after `stop`.
    void resume();
    /// Takes each track's clip back to time 0, without fades or a queue, and stays there.
    void stop();
    /// Jumps to a time in the track's clip, before speed: wrapped into a loop, else clamped. Fires nothing.
    /// On track 0, nested skeletons go to where that much of the clip takes them from the setup pose.
    void seek(Duration time, std::uint32_t track = 0);

    /// Sets the speed of clips, fades and physics. A negative speed plays the clips backwards. It is rounded to a
    /// millionth and clamped to ±1000; NaN counts as 0.
    void set_speed(double speed);
    /// Sets a further speed for the clips of one track.
    void set_track_speed(std::uint32_t track, double speed);
    /// Sets how much a track shows, from 0 to 1. At first it is 1.
    void set_weight(std::uint32_t track, float weight);
    /// Sets how a track is laid over those below. At first it replaces them.
    void set_mode(std::uint32_t track, LayerMode mode);
    /// Chooses whether to report `cycled`. A skeleton has no `frame_changed`.
    void opt_in(OptInEvents kinds);

    /// Wears these attachment sets, lowest first, in place of any others but the default set. False, changing nothing,
    /// if one does not exist.
    bool wear(std::span<const std::string_view> sets);
    bool wear(std::initializer_list<std::string_view> sets) { return wear(std::span{sets.begin(), sets.size()}); }
    /// Makes a slot show what the worn sets have under that name, whatever the clips say. An empty name shows nothing.
    /// False if there is no such slot, or it has no such placeholder.
    bool set_attachment(std::string_view slot, std::string_view placeholder);
    /// Leaves the slot to the clips again. False if there is no such slot.
    bool reset_attachment(std::string_view slot);

    /// Each gives every pose from now on a `move_bone` or an `aim_bone`, parents first. False if there is no such bone,
    /// or a number is not finite.
    bool set_bone_position(std::string_view bone, Vec2 position);
    bool set_bone_aim(std::string_view bone, Vec2 target, float weight = 1);
    /// Leaves the bone to the clips again. False if there is no such bone.
    bool reset_bone(std::string_view bone);

    /// Keeps track 0 from moving this bone along these axes, and collects that movement for `take_root_motion`. An
    /// empty name ends it. False if there is no such bone.
    bool set_root_bone(std::string_view bone, RootAxes axes = RootAxes::both);
    /// How far the root bone would have moved since the last call, in its parent's space.
    Vec2 take_root_motion();

    /// Makes the springs feel that the game has moved the whole skeleton by `offset`, in the skeleton's space.
    void move_physics(Vec2 offset);
    /// Multiplies each such offset, and so the movement of a `World`'s sprite: {0, 0} for none, and {1, -1} in a game
    /// whose Y is up. A number that is not finite counts as 0.
    void set_movement_scale(Vec2 scale);
    /// Puts the springs at rest.
    void reset_physics() { state_.physics.reset(); }

    /// Advances by `dt`; less than 0 counts as 0. `events` is cleared and then gets the events of each track's current
    /// clip, in time order. If the step covers more than 1,000 whole passes, only the first and last are reported.
    ///
    /// Physics takes a step each 60th of a second. `edit` is called on the pose of each, so that the springs feel it.
    void advance(Duration dt, Events& events, PoseEdit edit = {});
    /// Advances without reporting events.
    void advance(Duration dt, PoseEdit edit = {});

    /// Makes `pose` what the skeleton looks like now: `blend`, then the bones that are set, `edit` and `solve`.
    void pose(SkeletonPose& pose, PoseEdit edit = {}) const;
    /// Samples the tracks and blends them, from the setup pose.
    void blend(LocalPose& pose) const;
    /// As `kineo::solve`, with this player's physics and mirroring.
    void solve(SkeletonPose& pose) const;

    /// Switches to another asset, keeping clips, sets, slots and bones by name, and the fraction of each clip
    /// that has played. False if the asset lacks any of them: those are dropped, and track 0 starts the first clip.
    bool rebind(Asset asset);

    /// Everything but the asset, for a saved game. Later releases restore it, on machines of the same byte order.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Finds what was saved by name. Fails, changing nothing, if the bytes are damaged or the asset lacks something
    /// that they name. A clip that had finished, or whose saved time is now past its end, is at its end.
    Result<void> restore(std::span<const std::byte> saved);
    /// For rollback and comparing. Copying it over an earlier copy allocates nothing.
    [[nodiscard]] const SkeletonState& state() const { return state_; }
    /// Fails, changing nothing, if the state does not suit the asset.
    Result<void> restore(const SkeletonState& state);

    [[nodiscard]] const Asset& asset() const { return asset_; }
    /// The track's current clip; `ClipId::none` if it has none.
    [[nodiscard]] ClipId clip(std::uint32_t track = 0) const;
    /// That clip's name; empty if there is none.
    [[nodiscard]] std::string_view clip_name(std::uint32_t track = 0) const;
    /// The time into the current pass, in the clip's own time.
    [[nodiscard]] Flicks time(std::uint32_t track = 0) const;
    /// How many passes of the current clip are complete.
    [[nodiscard]] std::int64_t cycles(std::uint32_t track = 0) const;
    /// Whether the clip has ended and no other followed it.
    [[nodiscard]] bool finished(std::uint32_t track = 0) const;
    /// Whether a cross-fade is under way.
    [[nodiscard]] bool fading(std::uint32_t track = 0) const;
    /// The speed given to `set_speed`.
    [[nodiscard]] double speed() const;
    /// Whether the player is paused or stopped.
    [[nodiscard]] bool paused() const { return state_.paused; }
    [[nodiscard]] bool mirrored() const { return state_.mirrored; }
    /// The sets given to `wear`.
    [[nodiscard]] std::span<const AttachmentSetId> worn() const { return state_.sets; }

private:
    friend struct detail::SkeletonPlayback;

    Asset asset_;
    SkeletonState state_;
};

}  // namespace kineo

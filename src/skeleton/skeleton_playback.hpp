#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "kineo/play/player_state.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "play/playback.hpp"

namespace kineo::detail {

/// What a `World` and an `Animator` need of a `SkeletonPlayer` beyond its public calls.
struct SkeletonPlayback {
    /// As `SkeletonPlayer::advance`, at a time scale in millionths. True if it dropped the events of some passes.
    static bool advance(SkeletonPlayer& player, Flicks dt, std::int32_t time_scale, EventSink sink, PoseEdit edit = {});
    /// Whether no step can change the pose.
    [[nodiscard]] static bool is_still(const SkeletonPlayer& player);

    /// Track 0's current clip and the next in its queue, as the live state of a `Player` of the same asset. The rules
    /// of play/playback.hpp then serve for a skeleton too.
    [[nodiscard]] static PlayerState first_track(const SkeletonPlayer& player);
    /// The reverse. Fades and the other tracks stay, and a ping-pong goes on as a plain clip.
    static void set_first_track(SkeletonPlayer& player, const PlayerState& state);

    /// Each makes the player, which is a copy to be posed, show its clips of the same names as another's, at the same
    /// times. False if it lacks the one that is current on track 0.
    static bool follow(SkeletonPlayer& player, const SkeletonPlayer& leader);
    static bool follow(SkeletonPlayer& player, const Asset& asset, const PlayerState& leader);

    /// As `SkeletonPlayer::restore`, but what the asset lacks is dropped as by `rebind`, and `lost` then describes it.
    static Result<void> restore_what_fits(SkeletonPlayer& player, std::span<const std::byte> saved, std::string& lost);
};

[[nodiscard]] inline bool has_finite_numbers(const BoneOverride& entry) {
    return std::isfinite(entry.target.x) && std::isfinite(entry.target.y) && std::isfinite(entry.weight);
}

[[nodiscard]] inline bool acts_before(const BoneOverride& a, const BoneOverride& b) {
    return std::pair{a.bone, a.aims} < std::pair{b.bone, b.aims};
}

}  // namespace kineo::detail

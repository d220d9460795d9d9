#pragma once

#include "kineo/graph/animator.hpp"

namespace kineo::detail {

/// Runs an `Animator` on a live playback state (see play/state.hpp), for callers that have no `Player`.
struct AnimatorPlayback {
    /// As `Animator::update`.
    static bool update(Animator& animator, const Asset& asset, PlayerState& state);

    /// How long updates can be skipped: until `state` has been advanced by this much in all, `update` would change
    /// nothing and return false. 0 if the next update must run; `Flicks::max()` if time alone never wakes it.
    ///
    /// The answer is void once the animator changes, or anything but `advance` changes the state or the asset.
    [[nodiscard]] static Flicks idle_time(const Animator& animator, const Asset& asset, const PlayerState& state);
};

}  // namespace kineo::detail

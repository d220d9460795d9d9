#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "graph/animator_target.hpp"
#include "kineo/graph/animator.hpp"

namespace kineo::detail {

struct Edge;

/// An `Animator`'s rules, for any kind of player.
struct AnimatorPlayback {
    /// As `Animator::update`.
    static bool update(Animator& animator, AnimatorTarget& target);

    /// How long updates can be skipped: until the target has been advanced by this much in all, `update` would change
    /// nothing and return false. 0 if the next update must run; `Flicks::max()` if time alone never wakes it.
    ///
    /// The answer is void once the animator changes, or anything but time changes the target.
    [[nodiscard]] static Flicks idle_time(const Animator& animator, const AnimatorTarget& target);

    enum class Faced : std::uint8_t { refused, unchanged, turned };
    /// As `Animator::face`.
    static Faced face(Animator& animator, std::string_view parameter, Vec2 direction);

    /// Enters the edge's state and uses up its triggers. The clip is the caller's to start.
    static void take(Animator& animator, const Edge& edge);
    /// Whether the time of some trigger is running.
    [[nodiscard]] static bool has_deadline(const Animator& animator);
    /// Sets a parameter as another animator had it. False if this one cannot hold the value.
    static bool restore_parameter(Animator& animator, std::string_view parameter, const ParameterValue& value,
                                  std::optional<std::int64_t> deadline);
    /// As `Animator::restore`. If a state that the graph lacks is only a warning, it enters the default state.
    static Result<void> restore(Animator& animator, std::span<const std::byte> saved, Severity lost_state);
    /// Makes the next update play the state's clip.
    static void replay(Animator& animator) { animator.pending_ = std::max(animator.pending_, Animator::Pending::clip); }
    /// That of its current state.
    [[nodiscard]] static double speed(const Animator& animator);

private:
    /// Takes the transitions that follow at once from the state just entered. True if one of them used a trigger.
    static bool settle(Animator& animator);
    static void expire_triggers(Animator& animator, std::int64_t clock);
    [[nodiscard]] static Flicks time_to_expiry(const Animator& animator, const AnimatorTarget& target);
};

}  // namespace kineo::detail

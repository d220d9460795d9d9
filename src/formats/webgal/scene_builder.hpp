#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/scene.hpp"
#include "kineo/tween/tweener.hpp"

namespace kineo::detail::webgal {

inline constexpr std::string_view stage_target = "stage-main";
inline constexpr std::string_view background_target = "bg-main";

/// How an animation starts.
struct StartOptions {
    bool parallel = false;       ///< The target's other animations go on.
    bool keep = false;           ///< If interrupted, it keeps its current values and does not jump to its end.
    bool from_defaults = false;  ///< Its base is the default state, not the target's.
    bool reset = false;          ///< The target jumps to the default state first. Never with `parallel`.
};

/// Simulates a script by WebGAL's rules of interruption, and records the result as a `Scene`.
class SceneBuilder {
public:
    SceneBuilder();

    [[nodiscard]] Flicks now() const { return now_; }
    void wait(Flicks time) { now_ += time; }
    /// For the actions from now on.
    void set_line(int line) { line_ = line; }

    [[nodiscard]] bool has(std::string_view target) const { return on_stage_.contains(target); }
    [[nodiscard]] std::vector<std::string_view> targets() const;
    [[nodiscard]] std::size_t action_count() const { return actions_.size(); }

    /// Its target must not be in use. `exit` is its default exit animation.
    void enter(Actor actor, const Properties& state, const Tween& exit);

    // The number of running animations. Here and below, the target must be on the stage.
    [[nodiscard]] std::size_t running(std::string_view target);
    void animate(std::string_view target, const Tween& tween, const StartOptions& start_options);
    /// Frees the target at once, while the actor plays `exit` or its default exit. Returns that animation's duration.
    Flicks remove(std::string_view target, const std::optional<Tween>& exit);

    [[nodiscard]] Scene finish() &&;

private:
    struct RunningTween {
        Tween tween{};
        Properties last{};
        Flicks end{};
        bool keep = false;
    };

    struct ActorState {
        std::uint32_t actor = 0;
        Tween exit{};
        /// The base of its next animation. WebGAL stores an animation's end state as soon as it starts.
        Properties recorded{};
        Tweener tweener{};  ///< As of `clock`.
        Flicks clock{};
        std::vector<RunningTween> running_tweens{};
    };

    /// Also advances the actor to `now`.
    ActorState& find(std::string_view target);
    static void interrupt(ActorState& actor_state);
    void record(const Action& action) { actions_.emplace(action.at, action); }
    void extend_duration(Flicks time) { scene_.duration = std::max(scene_.duration, time); }

    Scene scene_;
    std::multimap<Flicks, Action> actions_;  ///< Kept sorted, since an exit is recorded ahead of its time.
    std::map<std::string, ActorState, std::less<>> on_stage_;
    Flicks now_{};
    int line_ = 0;
};

}  // namespace kineo::detail::webgal

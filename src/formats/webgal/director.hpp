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

namespace kineo::webgal {

inline constexpr std::string_view stage_target = "stage-main";
inline constexpr std::string_view background_target = "bg-main";

/// How an animation starts.
struct Manner {
    bool parallel = false;       ///< The target's other animations go on.
    bool keep = false;           ///< If it is cut short it stays where it is, and does not snap to its end.
    bool from_defaults = false;  ///< Its base is the default state, not the target's.
    bool reset = false;          ///< The target jumps to the default state first. Never with `parallel`.
};

/// Rehearses a script by WebGAL's rules of interruption, and writes down what happens as plain actions.
class Director {
public:
    Director();

    [[nodiscard]] Flicks now() const { return now_; }
    void wait(Flicks time) { now_ += time; }
    /// For the actions from now on.
    void set_line(int line) { line_ = line; }

    [[nodiscard]] bool has(std::string_view target) const { return on_stage_.contains(target); }
    [[nodiscard]] std::vector<std::string_view> targets() const;
    [[nodiscard]] std::size_t action_count() const { return actions_.size(); }

    /// No actor on the stage may have its target. `exit` is how it will leave.
    void enter(Actor actor, const Properties& state, const Tween& exit);

    // The target of each of these must be on the stage.
    /// How many animations it has going.
    [[nodiscard]] std::size_t running(std::string_view target);
    void animate(std::string_view target, const Tween& tween, const Manner& manner);
    /// Frees the target at once, while the actor plays `exit`, or else its own. Returns how long that takes.
    Flicks dismiss(std::string_view target, const std::optional<Tween>& exit);

    [[nodiscard]] Scene finish() &&;

private:
    struct Run {
        Tween tween{};
        Properties last{};
        Flicks end{};
        bool keep = false;
    };

    struct Understudy {
        std::uint32_t actor = 0;
        Tween exit{};
        /// The base of its next animation. WebGAL records an animation's end the moment that it starts.
        Properties recorded{};
        Tweener seen{};  ///< As of `clock`.
        Flicks clock{};
        std::vector<Run> runs{};
    };

    /// Brought up to now.
    Understudy& find(std::string_view target);
    static void cut_short(Understudy& understudy);
    void record(const Action& action) { actions_.emplace(action.at, action); }
    void note_end(Flicks time) { scene_.duration = std::max(scene_.duration, time); }

    Scene scene_;
    std::multimap<Flicks, Action> actions_;  ///< Sorted as they come, since a departure is recorded ahead of its time.
    std::map<std::string, Understudy, std::less<>> on_stage_;
    Flicks now_{};
    int line_ = 0;
};

}  // namespace kineo::webgal

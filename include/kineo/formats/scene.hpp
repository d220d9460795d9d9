#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kineo/model/asset.hpp"
#include "kineo/tween/tween.hpp"

namespace kineo {

/// The coordinate space of every scene.
inline constexpr Rect stage_area{0, 0, 2560, 1440};

/// Where an actor is placed.
enum class Role : std::uint8_t {
    stage,       ///< The parent of all the others. It has nothing of its own to draw.
    background,  ///< Covers the stage, behind every figure.
    // A figure is scaled to fit the stage, and stands on its bottom edge.
    left,
    center,
    right,
};

/// One figure or background, from its entrance to its exit. Replacing a figure makes a new actor with the same target.
struct Actor {
    std::string target{};  ///< What the script calls it, such as "fig-left".
    Role role = Role::center;
    std::string file{};  ///< As the script writes it.
    Asset asset{};       ///< Empty if the file could not be loaded; nothing is drawn then.
    ClipId clip{};
    double z_index = 0;  ///< Lower is further back. Equal values draw in order of entrance.
    Blend blend = Blend::normal;
    std::string attachment_set{};  ///< What a skeleton wears over its default set, if not empty.
};

/// What an `Action` does.
enum class ActionKind : std::uint8_t {
    enter,    ///< The actor appears with `properties`, and its clip starts.
    set,      ///< Its tweens stop, and it takes `properties`.
    animate,  ///< `tween` starts from the base `properties`, in parallel with any that are running.
    leave,
};

/// One timed change to an actor.
struct Action {
    Flicks at{};
    ActionKind kind = ActionKind::enter;
    std::uint32_t actor = 0;  ///< An index into `Scene::actors`.
    Properties properties{};
    Tween tween{};
    int line = 0;  ///< The line of the script.
};

/// A script compiled to a list of timed actions. `ScenePlayer` plays it.
struct Scene {
    std::vector<Actor> actors{};    ///< In the order that they enter.
    std::vector<Action> actions{};  ///< Sorted by time; those with equal times run in this order.
    Flicks duration{};              ///< When the last animation ends.
};

}  // namespace kineo

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/load/load.hpp"
#include "kineo/tween/tween.hpp"

namespace kineo {

/// A scene's space.
inline constexpr Rect stage_area{0, 0, 2560, 1440};

enum class Role : std::uint8_t {
    stage,       ///< The parent of all the others. It has nothing of its own to draw.
    background,  ///< Covers the stage, behind every figure.
    // A figure is as large as fits inside the stage, and stands on its bottom edge.
    left,
    center,
    right,
};

/// One stay on the stage. A figure that is replaced and the one that replaces it are two actors with one target.
struct Actor {
    std::string target{};  ///< What the script calls it, such as "fig-left".
    Role role = Role::center;
    std::string file{};  ///< As the script writes it.
    Asset asset{};       ///< False if the file could not be read. The actor still moves, unseen.
    ClipId clip{};
    double z_index = 0;  ///< Lower is further back. Of equals, the one that entered first is.
    Blend blend = Blend::normal;
};

enum class Verb : std::uint8_t {
    enter,    ///< The actor comes on with `properties`, and its clip starts.
    set,      ///< Its tweens stop, and it takes `properties`.
    animate,  ///< `tween` starts from the base `properties`, in parallel with any that are running.
    leave,
};

struct Action {
    Flicks at{};
    Verb verb = Verb::enter;
    std::uint32_t actor = 0;  ///< Of `Scene::actors`.
    Properties properties{};
    Tween tween{};
    int line = 0;  ///< Of the script.
};

/// A script with every rule of timing and interruption already worked out. `ScenePlayer` plays it.
struct Scene {
    std::vector<Actor> actors{};    ///< In the order that they enter.
    std::vector<Action> actions{};  ///< By time; those of one time happen in this order.
    Flicks duration{};              ///< When the last animation ends.
};

/// Reads the figure, background and animation statements of a WebGAL script, and the files that they name. A statement
/// that names something missing is a warning. Figures are loaded with `options`, less `append` and those for rigs.
[[nodiscard]] Result<Scene> load_scene(std::string_view path, const LoadOptions& options = {});
/// The same from memory. `path` names the bytes in diagnostics, and says where the game's folders are.
[[nodiscard]] Result<Scene> load_scene_bytes(std::string_view bytes, std::string_view path,
                                             const LoadOptions& options = {});

}  // namespace kineo

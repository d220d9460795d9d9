#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "kineo/play/player.hpp"

// Which moments of its clips a render shows.
namespace kineo::cli {

struct Shot {
    Flicks at{};
    Flicks duration{};
};

/// A shot for each change of frame in any of the players, or one each 1/fps if that was asked for or a clip has curves.
/// They are at their start. `file` is for errors.
[[nodiscard]] std::vector<Shot> schedule(std::span<const Player> players, const RenderArguments& arguments,
                                         std::string_view file);

/// A shot each 1/fps of something that moves smoothly until `end`. Unless a duration was asked for, one shot shows the
/// end, and they last until each of the players has been through its clip.
[[nodiscard]] std::vector<Shot> schedule_motion(Flicks end, std::span<const Player> players,
                                                const RenderArguments& arguments, std::string_view file);

}  // namespace kineo::cli

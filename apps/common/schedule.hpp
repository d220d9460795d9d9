#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "kineo/model/limits.hpp"
#include "kineo/play/player.hpp"

// Which moments of its clips a movie shows. A schedule is empty if it would have more shots than its limit.
namespace kineo::cli {

inline constexpr std::size_t most_shots = Limits{}.movie_frames;

struct Shot {
    Flicks at{};
    Flicks duration{};
};

/// What the user asked for.
struct Timing {
    std::optional<double> fps{};
    std::optional<double> duration{};
    std::size_t limit = most_shots;
};

/// A shot for each change of frame in any of the players, or one each 1/fps if that was asked for or a clip has curves.
/// They are at their start.
[[nodiscard]] std::vector<Shot> schedule(std::span<const Player> players, const Timing& timing = {});

/// A shot each 1/fps of something that moves smoothly until `end`. Unless a duration was asked for, one shot shows the
/// end, and they last until each of the players has been through its clip.
[[nodiscard]] std::vector<Shot> schedule_motion(Flicks end, std::span<const Player> players, const Timing& timing = {});

}  // namespace kineo::cli

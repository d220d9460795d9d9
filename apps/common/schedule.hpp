#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "kineo/model/limits.hpp"
#include "kineo/play/player.hpp"

// The times of a movie's frames. A schedule is empty if it would have more frames than its limit.
namespace kineo::cli {

inline constexpr std::size_t max_movie_frames = Limits{}.movie_frames;

struct MovieFrame {
    Flicks at{};
    Flicks duration{};
};

/// The user's timing options.
struct Timing {
    std::optional<double> fps{};
    std::optional<double> duration{};
    std::size_t limit = max_movie_frames;
};

/// A movie frame for each change of frame in any player, or one every 1/fps if `fps` is set or a clip has curves. The
/// players must be at their start.
[[nodiscard]] std::vector<MovieFrame> schedule(std::span<const Player> players, const Timing& timing = {});

/// A movie frame every 1/fps, for a tween or a scene that lasts until `end`. Without a `duration`, the movie includes
/// the end, and lasts until each player has played its clip once.
[[nodiscard]] std::vector<MovieFrame> schedule_motion(Flicks end, std::span<const Player> players,
                                                      const Timing& timing = {});

}  // namespace kineo::cli

#pragma once

#include <string>
#include <vector>

#include "kineo/play/player.hpp"
#include "kineo/skeleton/skeleton_player.hpp"

namespace kineo::viewer {

/// How a skeleton is shown.
struct SkeletonOptions {
    std::vector<std::string> skins{};  ///< Lowest first. Those that the asset lacks are passed over.
    std::string fade_from{};           ///< If it names a clip, each pass starts with a fade from the end of that one.
    Flicks fade = std::chrono::milliseconds{300};

    friend bool operator==(const SkeletonOptions&, const SkeletonOptions&) = default;
};

/// A skeleton that keeps to the clip and the time of a `Player`. So the transport and graphs need know only of that.
class SkeletonPlayback {
public:
    /// Plays the leader's clip from its start up to the leader's time, so that a fade and springs are as they would be.
    void cut(const Player& leader, const SkeletonOptions& options);
    /// Call it after the leader has advanced by `dt`. If its clip has changed, the new one fades in.
    void follow(const Player& leader, Flicks dt, Flicks fade);
    void advance(Flicks dt) { player_.advance(dt); }

    [[nodiscard]] SkeletonPose pose() const;

private:
    void match_time(const Player& leader);

    SkeletonPlayer player_;
};

}  // namespace kineo::viewer

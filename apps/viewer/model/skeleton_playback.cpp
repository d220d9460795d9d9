#include "model/skeleton_playback.hpp"

#include <algorithm>
#include <string_view>

#include "kineo/model/skeleton.hpp"

namespace kineo::viewer {

void SkeletonPlayback::cut(const Player& leader, const SkeletonOptions& options) {
    const Asset& asset = leader.asset();
    const Skeleton* skeleton = asset.skeleton();
    player_ = skeleton != nullptr ? SkeletonPlayer{asset} : SkeletonPlayer{};
    if (skeleton == nullptr) return;
    std::vector<std::string_view> skins;
    for (const std::string& skin : options.skins) {
        if (skeleton->find_set(skin) != AttachmentSetId::none) skins.emplace_back(skin);
    }
    player_.wear(skins);
    if (leader.clip() == ClipId::none) return;

    const bool fades = !options.fade_from.empty() && player_.play(options.fade_from, {.restart = true});
    if (fades) player_.seek(asset.clip(player_.clip()).duration);
    player_.play(leader.clip(), {.fade = fades ? options.fade : Flicks{}, .restart = true, .loop = true});
    if (const double speed = asset.clip(leader.clip()).speed; speed > 0) {
        constexpr std::chrono::duration<double> longest_replay{60};
        const std::chrono::duration<double> elapsed = leader.time();
        player_.advance(std::chrono::round<Flicks>(std::min(elapsed / speed, longest_replay)));
    }
    match_time(leader);
}

void SkeletonPlayback::follow(const Player& leader, Flicks dt, Flicks fade) {
    if (!player_.asset() || leader.clip() == ClipId::none) return;
    if (const ClipId old = player_.clip(); old != leader.clip()) {
        // A clip that plays once holds its end as it fades out.
        if (old != ClipId::none) player_.play(old, {.loop = player_.asset().clip(old).loop});
        player_.play(leader.clip(), {.fade = fade, .loop = true});
    }
    player_.advance(dt);
    match_time(leader);
}

void SkeletonPlayback::match_time(const Player& leader) {
    // This player always loops, and so would wrap the exact end to the start.
    const Flicks last = std::max(leader.asset().clip(leader.clip()).duration - Flicks{1}, Flicks{});
    if (const Flicks time = std::min(leader.time(), last); time != player_.time()) player_.seek(time);
}

SkeletonPose SkeletonPlayback::pose() const {
    SkeletonPose pose;
    player_.pose(pose);
    return pose;
}

}  // namespace kineo::viewer

#include "model/framing.hpp"

#include <algorithm>
#include <vector>

namespace kineo::viewer {
namespace {

/// Clips of similar size share one area, so that switching between them does not move the camera.
Rect area_around(const Clip& clip, const Asset& asset, bool any_clip_may_play) {
    const Rect own = asset.bounds(clip);
    Rect all;
    for (const Clip& other : asset.clips()) all = unite(all, asset.bounds(other));
    const bool similar = own.width * 3 >= all.width && own.height * 2 >= all.height;
    return similar || any_clip_may_play || own.empty() ? all : own;
}

}  // namespace

Framing framing_of(const Playback& playback) {
    if (playback.scene() != nullptr) return {.area = stage_area, .fill = 0.96F};
    const Clip* clip = playback.clip();
    if (clip == nullptr && !playback.is_skeleton()) return {};

    constexpr int samples = 32;
    const Flicks length = std::max(clip != nullptr ? clip->duration : Flicks{}, playback.motion_length());
    std::vector<cli::MovieFrame> movie_frames;
    movie_frames.reserve(samples + 1);
    for (int i = 0; i <= samples; ++i) movie_frames.push_back({length / samples * i});
    if (clip == nullptr || playback.is_skeleton())
        return {.area = cli::bounds_of(playback.draw_function(), movie_frames)};

    Playback unmoved = playback;
    unmoved.set_tween({});
    DrawList list;
    const Asset& asset = playback.player().asset();
    Framing framing{.area = area_around(*clip, asset, playback.follows_graph()),
                    .pixel_art = !asset.anchor() && cli::is_pixel_art(unmoved.draw_function(), movie_frames, list)};
    if (playback.tween()) framing.area = unite(framing.area, cli::bounds_of(playback.draw_function(), movie_frames));
    return framing;
}

}  // namespace kineo::viewer

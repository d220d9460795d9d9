#include "render_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "kineo/scene/scene_player.hpp"
#include "layout.hpp"
#include "overlay.hpp"

namespace kineo::cli {
namespace {

/// A player for each clip to show, at its start.
std::vector<Player> make_players(const Asset& asset, const Source& source, const RenderArguments& arguments) {
    Player player{asset};
    player.play(source.choose_clip(asset, arguments.clip));
    if (!arguments.all) {
        const Clip& clip = asset.clip(player.clip());
        const std::vector<std::string>& symbols = source.options.symbols;
        if (!arguments.clip && !symbols.empty() && clip.name != symbols[0]) {
            print_message(
                source.path, "note",
                fmt::format("drawing the first clip; add --clip \"{}\" for the symbol", printable(symbols[0])));
        }
        if (arguments.frame && *arguments.frame >= clip.frames.count) {
            fail(source.path, fmt::format("there is no frame {}: clip \"{}\" has {}, counted from 0", *arguments.frame,
                                          printable(clip.name), counted(clip.frames.count, "frame")));
        }
        return {player};
    }
    std::vector<Player> players(asset.clips().size(), player);
    for (std::uint32_t i = 0; i < players.size(); ++i) players[i].play(ClipId{i}, {.loop = true});
    return players;
}

Pose pose_at(Player player, Flicks time, std::optional<std::uint32_t> frame) {
    if (frame) {
        const std::uint32_t frames = player.asset().clip(player.clip()).frames.count;
        const std::uint32_t shown = std::min(*frame, frames - 1);
        Color color = white;
        for (const Frame& earlier :
             player.asset().frames(player.asset().clip(player.clip())).first(std::min(shown, frames))) {
            color = player.asset().color_change(earlier).applied_to(color);
        }
        return {player.asset(), player.clip(), shown, 0, color};
    }
    player.advance(time);
    return player.pose();
}

/// Draws one clip. As in a scene, its state scales and turns it about its centre.
auto clip_draw_function(const Player& player, const Tween& tween, const RenderArguments& arguments) {
    const Vec2 center = PlacedPose{player.pose(), {.layout = arguments.layout}}.clip_bounds().center();
    const Overlay overlay{1 / arguments.scale};
    return [player, tween, center, overlay, &arguments](Vec2 position, Flicks time, DrawList& list) {
        const Pose pose = pose_at(player, time, arguments.frame);
        const Placement placement{
            .position = position,
            .paint = {.blend = arguments.blend},
            .properties = pivoted(tween.sample(arguments.state.value_or(Properties{}), time), center),
            .seed = arguments.seed,
            .layout = arguments.layout,
            .isolated = arguments.blend != Blend::normal};
        list.add(pose, placement);
        if (arguments.debug) overlay.draw(pose, placement, list);
    };
}

DrawFunction draw_side_by_side(const std::vector<Player>& players, const Tween& tween,
                               std::span<const MovieFrame> movie_frames, const RenderArguments& arguments) {
    std::vector<std::function<void(Vec2, Flicks, DrawList&)>> clips;
    std::vector<Rect> extents;
    for (const Player& player : players) {
        const auto& draw = clips.emplace_back(clip_draw_function(player, tween, arguments));
        extents.push_back(bounds_of([&](Flicks time, DrawList& list) { draw({}, time, list); }, movie_frames));
    }
    return [clips, positions = side_by_side(extents)](Flicks time, DrawList& list) {
        for (std::size_t i = 0; i < clips.size(); ++i) clips[i](positions[i], time, list);
    };
}

std::vector<MovieFrame> still_frame(const RenderArguments& arguments, Flicks otherwise) {
    return {{arguments.at ? from_seconds(*arguments.at) : otherwise}};
}

Timing timing_of(const RenderArguments& arguments) {
    return {arguments.fps, arguments.duration, arguments.limits.movie_frames};
}

std::vector<MovieFrame> within_frame_limit(std::vector<MovieFrame> movie_frames, const Source& source) {
    if (!movie_frames.empty()) return movie_frames;
    fail(source.path,
         fmt::format("that passes the limit movie_frames={}; ask for a shorter --duration or a lower --fps",
                     source.options.limits.movie_frames));
}

}  // namespace

RenderPlan plan_render(const Asset& asset, const Source& source, const RenderArguments& arguments, bool still) {
    const std::vector<Player> players = make_players(asset, source, arguments);
    const Tween tween = arguments.tween ? require(load_tween(*arguments.tween, source.options)) : Tween{};
    RenderPlan plan;
    if (still) {
        plan.movie_frames = still_frame(arguments, tween.duration());
    } else if (tween) {
        plan.movie_frames =
            within_frame_limit(schedule_motion(tween.duration(), players, timing_of(arguments)), source);
    } else {
        plan.movie_frames = within_frame_limit(schedule(players, timing_of(arguments)), source);
    }
    plan.loops = arguments.all || asset.clip(players[0].clip()).loop;
    plan.draw_at = draw_side_by_side(players, tween, plan.movie_frames, arguments);
    return plan;
}

RenderPlan plan_render(const Scene& scene, const Source& source, const RenderArguments& arguments, bool still) {
    if (arguments.clip || arguments.all || arguments.frame || arguments.state || arguments.tween || arguments.debug ||
        arguments.layout != Layout{}) {
        fail_usage(
            "--clip, --all, --frame, --state, --tween, --debug and the layout options do not apply to a scene script");
    }
    const auto draw = [player = ScenePlayer{scene, arguments.seed}, blend = arguments.blend](Flicks time,
                                                                                             DrawList& list) mutable {
        player.seek(time);
        if (blend != Blend::normal) list.begin_layer({.paint = {.blend = blend}});
        player.draw(list);
        if (blend != Blend::normal) list.end_layer();
    };
    return {draw, still ? still_frame(arguments, scene.duration)
                        : within_frame_limit(schedule_motion(scene.duration, {}, timing_of(arguments)), source)};
}

}  // namespace kineo::cli

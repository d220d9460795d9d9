#include "render_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "console.hpp"
#include "kineo/scene/scene_player.hpp"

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

/// Where to put clips that cover `extents` of their own spaces, so that they stand side by side on a common baseline,
/// in as many rows as keep the picture in shape. A single clip stays where it is.
std::vector<Vec2> side_by_side(std::span<const Rect> extents) {
    std::vector<Vec2> positions(extents.size());
    if (extents.size() < 2) return positions;

    float tallest = 0;
    for (const Rect& extent : extents) tallest = std::max(tallest, extent.height);
    const float gap = std::ceil(std::max(2.0F, tallest / 12));
    float total_width = 0;
    for (const Rect& extent : extents) total_width += std::ceil(extent.width) + gap;
    const float row_width = std::max(8 * tallest, std::sqrt(2 * total_width * tallest));

    float top = 0;
    for (std::size_t first = 0, end = 0; first < extents.size(); first = end) {
        Rect row;
        for (float x = 0; end < extents.size() && (x == 0 || x + extents[end].width <= row_width); ++end) {
            if (extents[end].empty()) continue;
            row = unite(row, extents[end]);
            positions[end].x = x - extents[end].x;
            x += std::ceil(extents[end].width) + gap;
        }
        // Each clip's own top goes on a whole pixel, which keeps pixel art sharp.
        for (std::size_t i = first; i < end; ++i)
            positions[i].y = top + std::round(extents[i].y - row.y) - extents[i].y;
        top += std::ceil(row.height) + gap;
    }
    return positions;
}

DrawFunction draw_side_by_side(const std::vector<Player>& players, const Tween& tween,
                               std::span<const MovieFrame> movie_frames, const RenderArguments& arguments) {
    std::vector<ClipDrawFunction> clips;
    std::vector<Rect> extents;
    for (const Player& player : players) {
        const auto& draw = clips.emplace_back(clip_draw_function(player, tween, arguments));
        extents.push_back(
            bounds_of([&](Flicks time, DrawList& list) { draw({}, time, arguments.frame, list); }, movie_frames));
    }
    return [clips, positions = side_by_side(extents), &arguments](Flicks time, DrawList& list) {
        for (std::size_t i = 0; i < clips.size(); ++i) clips[i](positions[i], time, arguments.frame, list);
    };
}

/// `motion` is the length of the tween or the scene, if there is one.
std::vector<MovieFrame> plan_frames(std::optional<Flicks> motion, std::span<const Player> players, const Source& source,
                                    const RenderArguments& arguments, bool still) {
    if (still) return {{arguments.at ? from_seconds(*arguments.at) : motion.value_or(Flicks{})}};
    const Timing timing{arguments.fps, arguments.duration, source.options.limits.movie_frames};
    std::vector<MovieFrame> frames = motion ? schedule_motion(*motion, players, timing) : schedule(players, timing);
    if (!frames.empty()) return frames;
    fail(source.path,
         fmt::format("that passes the limit movie_frames={}; ask for a shorter --duration or a lower --fps",
                     timing.limit));
}

}  // namespace

ClipDrawFunction clip_draw_function(const Player& player, const Tween& tween, const RenderArguments& arguments) {
    const Vec2 center = PlacedPose{player.pose(), {.layout = arguments.layout}}.clip_bounds().center();
    return [player, tween, center, &arguments](Vec2 position, Flicks time, std::optional<std::uint32_t> frame,
                                               DrawList& list) {
        const Pose pose = pose_at(player, time, frame);
        const Placement placement{
            .position = position,
            .paint = {.blend = arguments.blend},
            .properties = pivoted(tween.sample(arguments.state.value_or(Properties{}), time), center),
            .seed = arguments.seed,
            .layout = arguments.layout,
            .isolated = arguments.blend != Blend::normal};
        list.add(pose, placement);
        if (arguments.debug) draw_overlay(pose, placement, 1 / arguments.scale, list);
    };
}

RenderPlan plan_render(const Asset& asset, const Source& source, const RenderArguments& arguments, bool still) {
    const std::vector<Player> players = make_players(asset, source, arguments);
    const Tween tween = arguments.tween ? require(load_tween(*arguments.tween, source.options)) : Tween{};
    RenderPlan plan;
    plan.movie_frames =
        plan_frames(tween ? std::optional{tween.duration()} : std::nullopt, players, source, arguments, still);
    plan.draw_at = draw_side_by_side(players, tween, plan.movie_frames, arguments);
    plan.loops = arguments.all || asset.clip(players[0].clip()).loop;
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
    return {draw, plan_frames(scene.duration, {}, source, arguments, still)};
}

}  // namespace kineo::cli

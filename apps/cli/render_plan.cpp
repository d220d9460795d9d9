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

/// In a movie, the times of a fade and of layers are those at its start.
PoseArguments pose_arguments(const Asset& asset, ClipId clip, Flicks time, const RenderArguments& arguments) {
    PoseArguments posed{
        .clip = {}, .at = to_seconds(time), .loop = arguments.all ? true : arguments.loop, .mix = arguments.mix};
    if (clip != ClipId::none) posed.clip = asset.clip(clip).name;
    if (arguments.at) return posed;
    for (LayerArgument& layer : posed.mix.layers) layer.time += posed.at;
    if (std::optional<FadeArgument>& fade = posed.mix.fade) {
        fade->time += posed.at;
        fade->elapsed += posed.at;
    }
    return posed;
}

/// `pose_of` takes a time and an optional frame, and gives a `Pose` or a `SkeletonPose`.
template <class PoseOf>
ClipDrawFunction drawing_of(const PoseOf& pose_of, Vec2 center, const Tween& tween, const RenderArguments& arguments) {
    return [pose_of, tween, center, &arguments](Vec2 position, Flicks time, std::optional<std::uint32_t> frame,
                                                DrawList& list) {
        const auto pose = pose_of(time, frame);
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

DrawFunction draw_side_by_side(const std::vector<ClipDrawFunction>& clips, std::span<const MovieFrame> movie_frames,
                               const RenderArguments& arguments) {
    std::vector<Rect> extents;
    extents.reserve(clips.size());
    for (const ClipDrawFunction& draw : clips) {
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

ClipDrawFunction clip_draw_function(const Asset& asset, ClipId clip, const Tween& tween, const Source& source,
                                    const RenderArguments& arguments) {
    if (asset.skeleton() != nullptr) {
        if (arguments.frame) fail_usage("a skeleton has no frames; give a time with --at");
        if (arguments.layout.nine_slice) fail_usage("a skeleton cannot be a nine-slice");
        const Rect box = asset.clips().empty() ? Rect{} : asset.clips().front().box;
        const auto pose = [asset, clip, &source, &arguments](Flicks time, std::optional<std::uint32_t> /*frame*/) {
            return pose_skeleton(source, asset, pose_arguments(asset, clip, time, arguments));
        };
        return drawing_of(pose, arguments.layout.matrix(box) * box.center(), tween, arguments);
    }
    if (!arguments.mix.skins.empty() || arguments.mix.fade || !arguments.mix.layers.empty())
        fail(source.path, "there is no skeleton, so there are no skins to wear or clips to mix");
    Player player{asset};
    player.play(clip, arguments.all ? PlayOptions{.loop = true} : PlayOptions{});
    const auto pose = [player](Flicks time, std::optional<std::uint32_t> frame) {
        return pose_at(player, time, frame);
    };
    return drawing_of(pose, PlacedPose{player.pose(), {.layout = arguments.layout}}.clip_bounds().center(), tween,
                      arguments);
}

RenderPlan plan_render(const Asset& asset, const Source& source, const RenderArguments& arguments, bool still) {
    const bool is_setup_pose =
        asset.skeleton() != nullptr && !arguments.all && !arguments.clip && (still || asset.clips().empty());
    const std::vector<Player> players = is_setup_pose ? std::vector<Player>{} : make_players(asset, source, arguments);
    const Tween tween = arguments.tween ? require(load_tween(*arguments.tween, source.options)) : Tween{};
    RenderPlan plan;
    plan.movie_frames =
        plan_frames(tween ? std::optional{tween.duration()} : std::nullopt, players, source, arguments, still);
    std::vector<ClipDrawFunction> clips;
    if (is_setup_pose) clips.push_back(clip_draw_function(asset, ClipId::none, tween, source, arguments));
    for (const Player& player : players)
        clips.push_back(clip_draw_function(asset, player.clip(), tween, source, arguments));
    plan.draw_at = draw_side_by_side(clips, plan.movie_frames, arguments);
    plan.loops = arguments.all || is_setup_pose || asset.clip(players[0].clip()).loop;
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

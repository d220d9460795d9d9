#include <fmt/core.h>

#include <algorithm>

#include "camera.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "kineo/image/movie.hpp"
#include "kineo/image/picture.hpp"
#include "layout.hpp"

namespace kineo::cli {
namespace {

/// One for each clip to show, at its start.
std::vector<Player> cast(const Source& source, const RenderArguments& arguments) {
    const Asset asset = source.load();
    Player player{asset};
    player.play(source.choose_clip(asset, arguments.clip));
    if (!arguments.all) {
        const Clip& clip = asset.clip(player.clip());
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
        return {player.asset(), player.clip(), std::min(*frame, frames - 1)};
    }
    player.advance(time);
    return player.pose();
}

Subject line_up(const std::vector<Player>& players, std::span<const Shot> shots, const RenderArguments& arguments) {
    const auto draw = [&players, &arguments](std::size_t i, Vec2 position, Flicks time, DrawList& list) {
        list.add(pose_at(players[i], time, arguments.frame),
                 {.position = position, .paint = {.blend = arguments.blend}});
    };
    std::vector<Rect> extents;
    extents.reserve(players.size());
    for (std::size_t i = 0; i < players.size(); ++i) {
        extents.push_back(extent_of([&](Flicks time, DrawList& list) { draw(i, {}, time, list); }, shots));
    }
    return [draw, positions = side_by_side(extents)](Flicks time, DrawList& list) {
        for (std::size_t i = 0; i < positions.size(); ++i) draw(i, positions[i], time, list);
    };
}

void write_movie(Camera& camera, std::span<const Shot> shots, const std::string& path, MovieFormat format) {
    const std::unique_ptr<MovieWriter> movie = require(MovieWriter::open(path, format, camera.size()));
    ProgressBar progress{shots.size()};
    const auto shown = [&](auto result) {
        if (!result.diagnostics().empty()) progress.hide();
        return require(std::move(result));
    };
    for (const Shot& shot : shots) {
        shown(movie->add(shown(camera.shoot(shot.at)), shot.duration));
        progress.step();
    }
    shown(movie->finish());
}

}  // namespace

void render(const Source& source, const RenderArguments& arguments) {
    const std::optional<MovieFormat> format = movie_format(arguments.output);
    if (!format) fail_usage(fmt::format("-o {}: the name must end in .gif, .webp or .png", arguments.output));
    const bool numbered = arguments.output.find('#', arguments.output.find_last_of("/\\") + 1) != std::string::npos;
    const bool one_png = format == MovieFormat::pngs && !numbered && !arguments.fps && !arguments.duration;
    const bool still = one_png || arguments.frame || arguments.at;

    const std::vector<Player> players = cast(source, arguments);
    const std::vector<Shot> shots =
        still ? std::vector<Shot>{{from_seconds(arguments.at.value_or(0))}} : schedule(players, arguments, source.path);
    const Subject subject = line_up(players, shots, arguments);
    Camera camera{subject, shots, arguments, source.path};
    if (one_png) {
        require(save_png(require(camera.shoot(shots[0].at)), arguments.output));
    } else {
        write_movie(camera, shots, arguments.output, *format);
    }

    const double seconds = to_seconds(shots.back().at + shots.back().duration);
    fmt::print(
        "{}: {}x{}{}\n", arguments.output, camera.size().width, camera.size().height,
        still ? ""
              : fmt::format(", {}, {:.3g} s",
                            counted(shots.size(), format == MovieFormat::pngs ? "numbered file" : "frame"), seconds));
}

}  // namespace kineo::cli

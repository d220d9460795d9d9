#include <fmt/format.h>

#include <cmath>

#include "camera.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"
#include "kineo/image/movie.hpp"
#include "kineo/image/picture.hpp"
#include "subjects.hpp"

namespace kineo::cli {
namespace {

Production produce(const Document& document, const Source& source, const RenderArguments& arguments, bool still) {
    if (const auto* asset = std::get_if<Asset>(&document.content))
        return cli::produce(*asset, source, arguments, still);
    if (const auto* scene = std::get_if<Scene>(&document.content))
        return cli::produce(*scene, source, arguments, still);
    const bool is_tween = std::holds_alternative<Tween>(document.content);
    fail(source.path, fmt::format("there is nothing to draw: its format is {}{}", document.format,
                                  is_tween ? "; render a picture or an asset, and give this file as --tween" : ""));
}

void write_movie(Camera& camera, std::span<const Shot> shots, const std::string& path, MovieFormat format) {
    const DeferredInterruption interruption;
    const std::unique_ptr<MovieWriter> movie = require(MovieWriter::open(path, format, camera.size()));
    ProgressBar progress{shots.size()};
    const auto shown = [&](auto&& result) {
        if (!result.diagnostics().empty()) progress.hide();
        return require(std::forward<decltype(result)>(result));
    };
    for (const Shot& shot : shots) {
        shown(movie->add(shown(camera.shoot(shot.at)), shot.duration));
        progress.step();
        DeferredInterruption::check();
    }
    shown(movie->finish());
}

}  // namespace

void render(const Source& source, RenderArguments arguments) {
    const std::optional<MovieFormat> format = movie_format(arguments.output);
    if (!format) fail_usage(fmt::format("-o {}: the name must end in .gif, .webp or .png", arguments.output));
    const bool numbered = arguments.output.find('#', arguments.output.find_last_of("/\\") + 1) != std::string::npos;
    const bool one_png = format == MovieFormat::pngs && !numbered && !arguments.fps && !arguments.duration;
    const bool still = one_png || arguments.frame || arguments.at;

    const Document document = source.load_any();
    if (std::holds_alternative<Scene>(document.content) && !arguments.view) arguments.view = stage_area;
    const auto [subject, shots] = produce(document, source, arguments, still);
    Camera camera{subject, shots, arguments, source.path};
    if (one_png) {
        const Image picture = require(camera.shoot(shots[0].at));
        const DeferredInterruption interruption;
        require(save_png(picture, arguments.output));
    } else {
        write_movie(camera, shots, arguments.output, *format);
    }

    const double seconds = to_seconds(shots.back().at + shots.back().duration);
    fmt::print("{}: {}x{}{}\n", arguments.output, camera.size().width, camera.size().height,
               still ? ""
                     : fmt::format(", {} drawn, {:g} s",
                                   counted(shots.size(), format == MovieFormat::pngs ? "numbered frame" : "frame"),
                                   std::round(seconds * 1000) / 1000));
}

}  // namespace kineo::cli

#include <fmt/format.h>

#include <cmath>

#include "artwork.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/image/movie.hpp"
#include "photographer.hpp"
#include "subjects.hpp"
#include "threads.hpp"
#include "whole_picture.hpp"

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

/// A picture is stretched to fit.
Canvas background(const RenderArguments& arguments, Size size) {
    const std::string& color_or_path = arguments.background;
    if (color_or_path.empty()) return Canvas{size};
    if (const std::optional<Color> color = Color::parse(color_or_path)) return Canvas{size, *color};
    if (color_or_path.starts_with('#') && disk().kind(color_or_path) == Files::Kind::missing) {
        fail_usage(fmt::format("--background {}: a colour is #RRGGBB or #RRGGBBAA", color_or_path));
    }

    const auto image =
        std::make_shared<const Image>(require(load_image(color_or_path, *arguments.files, arguments.limits)));
    const Pose whole{whole_picture({color_or_path, image->size(), image}), ClipId{0}, 0};
    DrawList list{View::showing(whole.bounds(), size)};
    list.add(whole);
    Canvas canvas{size};
    require(Renderer{}.render(list, canvas));
    return canvas;
}

Photographer photographer_for(const Subject& subject, std::span<const Shot> shots, const RenderArguments& arguments,
                              std::string_view file) {
    const Framing framing{std::string{file}, arguments.view ? *arguments.view : extent_of(subject, shots),
                          arguments.scale, arguments.view.has_value()};
    if (framing.area.empty()) tell(file, "warning", "there is nothing to draw");
    Canvas behind = background(arguments, require(framing.size(arguments.limits)));
    const RendererOptions options{.files = arguments.files, .limits = arguments.limits, .parallel_for = on_all_cores};
    return {subject, shots, framing, std::move(behind), arguments.sampling, options};
}

void write_movie(Photographer& photographer, std::span<const Shot> shots, const RenderArguments& arguments,
                 MovieFormat format, bool loops, const Artwork& artwork) {
    const DeferredInterruption interruption;
    MovieWriter movie = require(MovieWriter::open(arguments.output, format, photographer.size(), arguments.limits,
                                                  {arguments.loop.value_or(loops), replacing(arguments.force)}));
    for (std::size_t i = 0; i < shots.size(); ++i) artwork.protect_from(movie.path_of(i));
    ProgressBar progress{shots.size()};
    const auto shown = [&](auto&& result) {
        if (!result.diagnostics().empty()) progress.hide();
        return require(std::forward<decltype(result)>(result));
    };
    for (const Shot& shot : shots) {
        shown(movie.add(shown(photographer.shoot(shot.at)), shot.duration));
        progress.step();
        DeferredInterruption::check();
    }
    shown(movie.finish());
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
    const auto [subject, shots, loops] = produce(document, source, arguments, still);
    Photographer photographer = photographer_for(subject, shots, arguments, source.path);
    Artwork artwork{document};
    artwork.add(arguments.background);
    if (one_png) {
        artwork.protect_from(arguments.output);
        const std::string png = require(encode_png(require(photographer.shoot(shots[0].at)), kineo_mark));
        const DeferredInterruption interruption;
        require(write_file(arguments.output, png, replacing(arguments.force)));
    } else {
        write_movie(photographer, shots, arguments, *format, loops, artwork);
    }

    const double seconds = to_seconds(shots.back().at + shots.back().duration);
    fmt::print("{}: {}x{}{}\n", printable(arguments.output), photographer.size().width, photographer.size().height,
               still ? ""
                     : fmt::format(", {} drawn, {:g} s",
                                   counted(shots.size(), format == MovieFormat::pngs ? "numbered frame" : "frame"),
                                   std::round(seconds * 1000) / 1000));
}

}  // namespace kineo::cli

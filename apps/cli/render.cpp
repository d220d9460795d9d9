#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "commands.hpp"
#include "console.hpp"
#include "frame_renderer.hpp"
#include "image_asset.hpp"
#include "interruption.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/image/movie.hpp"
#include "parallel.hpp"
#include "paths.hpp"
#include "render_plan.hpp"

namespace kineo::cli {
namespace {

/// The image files that a render reads, so that it never overwrites one.
class InputImages {
public:
    InputImages(const Document& document, const std::string& background) : files_{native(background)} {
        // Pixels that a reader has made have their file's path, and then `#`.
        for (const Texture& texture : textures_of(document))
            files_.insert(native(texture.pixels ? texture.path.substr(0, texture.path.rfind('#')) : texture.path));
    }

    /// Fails if `output` is one of them, under any name.
    void refuse_overwrite(const std::string& output) const {
        const std::filesystem::path file = native(output);
        std::error_code missing;
        const auto is_it = [&](const auto& input) { return std::filesystem::equivalent(input, file, missing); };
        if (std::filesystem::exists(file, missing) && std::ranges::any_of(files_, is_it))
            fail(output, "this is a picture that the source uses; give the output another name");
    }

private:
    std::set<std::filesystem::path> files_;
};

RenderPlan plan_render(const Document& document, const Source& source, const RenderArguments& arguments, bool still) {
    if (const auto* asset = std::get_if<Asset>(&document.content))
        return cli::plan_render(*asset, source, arguments, still);
    if (const auto* scene = std::get_if<Scene>(&document.content))
        return cli::plan_render(*scene, source, arguments, still);
    const bool is_tween = std::holds_alternative<Tween>(document.content);
    fail(source.path, fmt::format("there is nothing to draw: its format is {}{}", document.format,
                                  is_tween ? "; render a picture or an asset, and give this file as --tween" : ""));
}

/// A picture is stretched to fit.
Canvas background(const std::string& color_or_path, Size size, const LoadOptions& options) {
    if (color_or_path.empty()) return Canvas{size};
    if (const std::optional<Color> color = Color::parse(color_or_path)) return Canvas{size, *color};
    if (color_or_path.starts_with('#') && disk().kind(color_or_path) == Files::Kind::missing) {
        fail_usage(fmt::format("--background {}: a colour is #RRGGBB or #RRGGBBAA", color_or_path));
    }

    const auto image =
        std::make_shared<const Image>(require(load_image(color_or_path, *options.files, options.limits)));
    const Pose whole{image_asset({color_or_path, image->size(), image}), ClipId{0}, 0};
    DrawList list{View::showing(whole.bounds(), size)};
    list.add(whole);
    Canvas canvas{size};
    require(Renderer{}.render(list, canvas));
    return canvas;
}

FrameRenderer make_frame_renderer(const DrawFunction& draw_at, std::span<const MovieFrame> movie_frames,
                                  const RenderArguments& arguments, const Source& source) {
    const LoadOptions& load = source.options;
    const Framing framing{source.path, arguments.view ? *arguments.view : bounds_of(draw_at, movie_frames),
                          arguments.scale, arguments.view.has_value()};
    if (framing.area.empty()) print_message(source.path, "warning", "there is nothing to draw");
    Canvas behind = background(arguments.background, require(framing.size(load.limits)), load);
    const RendererOptions options{.files = load.files, .limits = load.limits, .parallel_for = parallel_for};
    return {draw_at, movie_frames, framing, std::move(behind), arguments.sampling, options};
}

void write_movie(FrameRenderer& renderer, std::span<const MovieFrame> movie_frames, const RenderArguments& arguments,
                 MovieFormat format, bool loops, const InputImages& inputs, const Limits& limits) {
    const DeferredInterruption interruption;
    MovieWriter movie = require(MovieWriter::open(arguments.output, format, renderer.size(), limits,
                                                  {arguments.loop.value_or(loops), replace_mode(arguments.force)}));
    for (std::size_t i = 0; i < movie_frames.size(); ++i) inputs.refuse_overwrite(movie.path_of(i));
    ProgressBar progress{movie_frames.size()};
    const auto shown = [&](auto&& result) {
        if (!result.diagnostics().empty()) progress.hide();
        return require(std::forward<decltype(result)>(result));
    };
    for (const MovieFrame& movie_frame : movie_frames) {
        shown(movie.add(shown(renderer.render(movie_frame.at)), movie_frame.duration));
        progress.step();
        DeferredInterruption::check();
    }
    shown(movie.finish());
}

void write_png(const Image& picture, const RenderArguments& arguments) {
    const std::string png = require(encode_png(picture, kineo_mark));
    const DeferredInterruption interruption;
    require(write_file(arguments.output, png, replace_mode(arguments.force)));
}

/// Fixes the view, and lowers the scale until the pictures fit on a sheet.
void fit_to_sheet(const RenderPlan& pictures, const Source& source, RenderArguments& arguments) {
    const Rect area = arguments.view ? *arguments.view : bounds_of(pictures.draw_at, pictures.movie_frames);
    if (area.empty()) return;
    arguments.view = area;
    const Size room = largest_sheet_picture(pictures.movie_frames.size());
    const float most =
        std::min(static_cast<float>(room.width) / area.width, static_cast<float>(room.height) / area.height);
    if (arguments.scale <= most) return;
    arguments.scale = most >= 1 ? std::floor(most) : most;  // A whole scale keeps pixel art sharp.
    print_message(source.path, "note", fmt::format("drawing at a scale of {:.3g}, to fit the sheet", arguments.scale));
}

void render_sheet(const Source& source, RenderArguments& arguments) {
    const Document document{.content = source.load()};
    InputImages{document, arguments.background}.refuse_overwrite(arguments.output);
    if (arguments.background.empty()) arguments.background = "#6b6b78";
    const SheetPlan plan = plan_sheet(std::get<Asset>(document.content), source, arguments);
    const std::vector<MovieFrame>& frames = plan.pictures.movie_frames;
    fit_to_sheet(plan.pictures, source, arguments);
    FrameRenderer renderer = make_frame_renderer(plan.pictures.draw_at, frames, arguments, source);
    const Image sheet = contact_sheet(plan.heading, plan.captions, renderer.size(),
                                      [&](std::size_t i) { return require(renderer.render(frames[i].at)); });
    write_png(sheet, arguments);
    fmt::print("{}: {}x{}, {}\n", printable(arguments.output), sheet.width(), sheet.height(),
               counted(frames.size(), arguments.clip ? "frame" : "clip"));
}

}  // namespace

void render(const Source& source, RenderArguments arguments) {
    const std::optional<MovieFormat> format = movie_format(arguments.output);
    if (!format) fail_usage(fmt::format("-o {}: the name must end in .gif, .webp or .png", arguments.output));
    const bool numbered = arguments.output.find('#', arguments.output.find_last_of("/\\") + 1) != std::string::npos;
    const bool one_png = format == MovieFormat::pngs && !numbered && !arguments.fps && !arguments.duration;
    const bool still = one_png || arguments.frame || arguments.at;
    if (arguments.sheet) {
        if (!one_png) fail_usage(fmt::format("-o {}: a sheet is one .png file", arguments.output));
        return render_sheet(source, arguments);
    }

    const Document document = source.load_any();
    if (std::holds_alternative<Scene>(document.content) && !arguments.view) arguments.view = stage_area;
    const auto [draw_at, movie_frames, loops] = plan_render(document, source, arguments, still);
    FrameRenderer renderer = make_frame_renderer(draw_at, movie_frames, arguments, source);
    const InputImages inputs{document, arguments.background};
    if (one_png) {
        inputs.refuse_overwrite(arguments.output);
        write_png(require(renderer.render(movie_frames[0].at)), arguments);
    } else {
        write_movie(renderer, movie_frames, arguments, *format, loops, inputs, source.options.limits);
    }

    const double seconds = to_seconds(movie_frames.back().at + movie_frames.back().duration);
    fmt::print("{}: {}x{}{}\n", printable(arguments.output), renderer.size().width, renderer.size().height,
               still
                   ? ""
                   : fmt::format(", {} drawn, {:g} s",
                                 counted(movie_frames.size(), format == MovieFormat::pngs ? "numbered frame" : "frame"),
                                 std::round(seconds * 1000) / 1000));
}

}  // namespace kineo::cli

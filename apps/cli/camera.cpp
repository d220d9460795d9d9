#include "camera.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "console.hpp"
#include "kineo/image/picture.hpp"
#include "kineo/model/asset_builder.hpp"
#include "threads.hpp"

namespace kineo::cli {
namespace {

Size picture_size(const Rect& area, const RenderArguments& arguments, std::string_view file) {
    // A view that was asked for is matched as nearly as can be; one that was measured must not be cut short.
    const auto pixels = [&](float length) {
        const double exact = static_cast<double>(length) * arguments.scale;
        return std::max(1.0, arguments.view ? std::round(exact) : std::ceil(exact - 0.01));
    };
    const double width = pixels(area.width);
    const double height = pixels(area.height);
    const std::size_t limit = arguments.limits.picture_pixels;
    if (!(width * height <= static_cast<double>(limit))) {
        fail(file, fmt::format("a picture of {}x{} is more than the limit of {} pixels; use --scale, --view or --limit",
                               width, height, limit));
    }
    if (std::max(width, height) > std::numeric_limits<int>::max()) {
        fail(file, fmt::format("no picture can be {}x{}", width, height));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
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
        std::make_shared<const Image>(require(load_picture(color_or_path, *arguments.files, arguments.limits)));
    const Rect whole{0, 0, static_cast<float>(image->width()), static_cast<float>(image->height())};
    AssetBuilder builder;
    const RegionId region = builder.add_region(builder.add_texture({color_or_path, image->size(), image}), whole);
    builder.clips.emplace_back().frames.emplace_back().parts.push_back({region});
    DrawList list{View::showing(whole, size)};
    list.add({require(builder.build()), ClipId{0}, 0});
    Canvas canvas{size};
    require(Renderer{}.render(list, canvas));
    return canvas;
}

}  // namespace

Camera::Camera(const Subject& subject, std::span<const Shot> shots, const RenderArguments& arguments,
               std::string_view file)
    : subject_{subject} {
    const Rect area = arguments.view ? *arguments.view : extent_of(subject, shots);
    if (area.empty()) fmt::print(stderr, "{}: warning: there is nothing to draw\n", file);
    background_ = background(arguments, picture_size(area, arguments, file));
    list_.set_view({Affine::scaling({arguments.scale, arguments.scale}) * Affine::translation({-area.x, -area.y})});

    Sampling sampling = arguments.sampling.value_or(Sampling::bilinear);
    if (!arguments.sampling && is_blocky(subject, shots, list_)) sampling = Sampling::nearest;
    renderer_ = Renderer{
        {.sampling = sampling, .files = arguments.files, .limits = arguments.limits, .parallel_for = on_all_cores}};
}

Result<Image> Camera::shoot(Flicks time) {
    list_.clear();
    subject_(time, list_);
    canvas_ = background_;
    const Result<void> drawn = renderer_.render(list_, canvas_);
    if (!drawn) return drawn.diagnostics();
    return {canvas_.image(), drawn.diagnostics()};
}

}  // namespace kineo::cli

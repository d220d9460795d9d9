#include "model/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kineo/image/movie.hpp"
#include "kineo/raster/renderer.hpp"

namespace kineo::viewer {

std::string export_stem(const Session& session) {
    const WatchedFile* file = session.main_file();
    if (file == nullptr) return {};
    std::string stem = file->name().substr(0, file->name().rfind('.'));
    const Player& player = session.playback.player();
    if (player.asset().clips().size() > 1) stem += fmt::format("-{}", player.clip_name());
    const auto is_unfit = [](unsigned char c) {
        return c < ' ' || std::string_view{R"(/\:*?"<>|#)"}.find(static_cast<char>(c)) != std::string_view::npos;
    };
    std::ranges::replace_if(stem, is_unfit, '_');
    return stem;
}

Export::Export(const Session& session, ExportSettings settings)
    : settings_{std::move(settings)},
      outcome_{std::async(std::launch::async, &Export::write, this, session.playback, session.pictures(),
                          session.options())} {}

bool Export::done() const { return outcome_.wait_for(std::chrono::seconds{0}) == std::future_status::ready; }

Result<void> Export::write(const Playback& playback, const Pictures& pictures, const LoadOptions& options) {
    const auto refusal = [&](std::string why) { return Diagnostic{Severity::error, {path()}, std::move(why)}; };
    const std::optional<MovieFormat> format = movie_format(path());
    if (!format) return refusal("the name must end in .gif, .webp or .png");
    const cli::Subject subject = playback.subject();
    const std::vector<cli::Shot> shots = playback.shots(options.limits.movie_frames);
    if (shots.empty()) return refusal(fmt::format("that would be more than {} frames", options.limits.movie_frames));
    const Rect area = playback.scene() != nullptr ? stage_area : cli::extent_of(subject, shots);
    if (area.empty()) return refusal("there is nothing to draw");

    const float scale = settings_.scale;
    const auto pixels = [&](double length) { return std::max(1.0, std::ceil(length * scale - 0.01)); };
    if (!(pixels(area.width) * pixels(area.height) <= static_cast<double>(options.limits.picture_pixels))) {
        return refusal(fmt::format("a picture of {}x{} is too large; choose a smaller scale", pixels(area.width),
                                   pixels(area.height)));
    }
    Canvas canvas{Size{static_cast<int>(pixels(area.width)), static_cast<int>(pixels(area.height))}};
    DrawList list{{Affine::scaling({scale, scale}) * Affine::translation({-area.x, -area.y})}};
    Renderer renderer{{.sampling = cli::is_blocky(subject, shots, list) ? Sampling::nearest : Sampling::bilinear,
                       .files = options.files,
                       .limits = options.limits}};
    for (const auto& [texture, picture] : pictures) {
        if (picture) renderer.set_texture(texture, *picture);
    }

    const Result<std::unique_ptr<MovieWriter>> movie = MovieWriter::open(path(), *format, canvas.size());
    if (!movie) return movie.diagnostics();
    for (std::size_t i = 0; i < shots.size(); ++i) {
        if (cancelled_) return refusal("cancelled");
        list.clear();
        subject(shots[i].at, list);
        canvas.clear(settings_.background);
        if (Result<void> drawn = renderer.render(list, canvas); !drawn) return drawn;
        if (Result<void> added = (*movie)->add(canvas.image(), shots[i].duration); !added) return added;
        progress_ = static_cast<float>(i + 1) / static_cast<float>(shots.size());
    }
    return (*movie)->finish();
}

}  // namespace kineo::viewer

#include "model/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frame_renderer.hpp"
#include "kineo/image/movie.hpp"

namespace kineo::viewer {

std::string export_stem(const Session& session) {
    const WatchedFile* file = session.main_file();
    if (file == nullptr) return {};
    std::string stem = file->name().substr(0, file->name().rfind('.'));
    const Player& player = session.playback.player();
    if (player.asset().clips().size() > 1) stem += fmt::format("-{}", player.clip_name());
    const auto is_forbidden = [](unsigned char c) {
        return c < ' ' || std::string_view{R"(/\:*?"<>|#)"}.find(static_cast<char>(c)) != std::string_view::npos;
    };
    std::ranges::replace_if(stem, is_forbidden, '_');
    return stem;
}

Export::Export(const Session& session, ExportSettings settings)
    : settings_{std::move(settings)},
      outcome_{std::async(std::launch::async, &Export::write, this, session.playback, session.pictures(),
                          session.options())} {}

bool Export::done() const { return outcome_.wait_for(std::chrono::seconds{0}) == std::future_status::ready; }

Result<void> Export::write(const Playback& playback, const Pictures& pictures, const LoadOptions& options) {
    const auto make_error = [&](std::string why) { return Diagnostic{Severity::error, {path()}, std::move(why)}; };
    const std::optional<MovieFormat> format = movie_format(path());
    if (!format) return make_error("the name must end in .gif, .webp or .png");
    const cli::DrawFunction draw_at = playback.draw_function();
    const std::vector<cli::MovieFrame> movie_frames = playback.movie_frames(options.limits.movie_frames);
    if (movie_frames.empty())
        return make_error(fmt::format("that passes the limit movie_frames={}", options.limits.movie_frames));
    const Rect area = playback.scene() != nullptr ? stage_area : cli::bounds_of(draw_at, movie_frames);
    if (area.empty()) return make_error("there is nothing to draw");

    const cli::Framing framing{path(), area, settings_.scale};
    const Result<Size> size = framing.size(options.limits);
    if (!size) return size.diagnostics();
    cli::FrameRenderer renderer{draw_at, movie_frames,
                                framing, Canvas{*size, settings_.background},
                                {},      {.files = options.files, .limits = options.limits}};
    for (const auto& [texture, picture] : pictures) {
        if (picture) renderer.renderer().set_texture(texture, *picture);
    }

    const bool loops = playback.clip() == nullptr || playback.clip()->loop;
    Result<MovieWriter> movie = MovieWriter::open(path(), *format, *size, options.limits, {loops, settings_.replace});
    if (!movie) return movie.diagnostics();
    for (std::size_t i = 0; i < movie_frames.size(); ++i) {
        if (cancelled_) return make_error("cancelled");
        const Result<Image> frame = renderer.render(movie_frames[i].at);
        if (!frame) return frame.diagnostics();
        if (Result<void> added = movie->add(*frame, movie_frames[i].duration); !added) return added;
        progress_ = static_cast<float>(i + 1) / static_cast<float>(movie_frames.size());
    }
    return movie->finish();
}

}  // namespace kineo::viewer

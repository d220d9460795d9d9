#include "model/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kineo/image/movie.hpp"
#include "photographer.hpp"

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
    if (shots.empty())
        return refusal(fmt::format("that passes the limit movie_frames={}", options.limits.movie_frames));
    const Rect area = playback.scene() != nullptr ? stage_area : cli::extent_of(subject, shots);
    if (area.empty()) return refusal("there is nothing to draw");

    const cli::Framing framing{path(), area, settings_.scale};
    const Result<Size> size = framing.size(options.limits);
    if (!size) return size.diagnostics();
    cli::Photographer photographer{subject, shots,
                                   framing, Canvas{*size, settings_.background},
                                   {},      {.files = options.files, .limits = options.limits}};
    for (const auto& [texture, picture] : pictures) {
        if (picture) photographer.renderer().set_texture(texture, *picture);
    }

    const bool loops = playback.clip() == nullptr || playback.clip()->loop;
    Result<MovieWriter> movie = MovieWriter::open(path(), *format, *size, options.limits, {loops, settings_.replace});
    if (!movie) return movie.diagnostics();
    for (std::size_t i = 0; i < shots.size(); ++i) {
        if (cancelled_) return refusal("cancelled");
        const Result<Image> frame = photographer.shoot(shots[i].at);
        if (!frame) return frame.diagnostics();
        if (Result<void> added = movie->add(*frame, shots[i].duration); !added) return added;
        progress_ = static_cast<float>(i + 1) / static_cast<float>(shots.size());
    }
    return movie->finish();
}

}  // namespace kineo::viewer

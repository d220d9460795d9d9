#include "kineo/image/movie.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "image/image_format.hpp"
#include "image/movie_sink.hpp"
#include "io/file_errors.hpp"
#include "model/ascii.hpp"
#include "model/longest_time.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::file_error;

struct MovieFormatInfo {
    MovieFormat format;
    std::string_view name;
    std::string_view extension;
    int longest_side;
};

constexpr std::array formats{
    MovieFormatInfo{MovieFormat::gif, "GIF", ".gif", 65'535},
    MovieFormatInfo{MovieFormat::webp, "WebP", ".webp", 16'383},
    MovieFormatInfo{MovieFormat::pngs, "PNG", ".png", detail::max_image_side},
};

std::string describe(Size size) { return concat(size.width, " x ", size.height, " pixels"); }

std::unique_ptr<detail::MovieSink> make_sink(std::string_view path, MovieFormat format, Size size,
                                             const MovieOptions& options) {
    if (format == MovieFormat::pngs) return detail::numbered_pngs(path, options.replace);
    const auto make_encoder = format == MovieFormat::gif ? detail::gif_encoder : detail::webp_encoder;
    return detail::retimed_movie(path, make_encoder(path, size, options.loop), options.replace);
}

}  // namespace

std::optional<MovieFormat> movie_format(std::string_view path) {
    const std::string_view extension = path.substr(std::min(path.rfind('.'), path.size()));
    for (const MovieFormatInfo& info : formats) {
        if (detail::equals_ignore_case(extension, info.extension)) return info.format;
    }
    return std::nullopt;
}

struct MovieWriter::Impl {
    std::string path;
    MovieFormat format{};
    Size size;
    std::size_t max_frames = 0;
    std::unique_ptr<detail::MovieSink> sink{};  ///< Dropped at the first error, so that no partial movie is written.
    std::size_t frames = 0;
    Flicks total{};

    [[nodiscard]] Result<void> check(const Image& frame, Flicks duration) const {
        if (frame.size() != size) {
            return file_error(path, concat("a frame is ", describe(frame.size()), " in a movie of ", describe(size)));
        }
        if (duration < Flicks{}) return file_error(path, concat("a frame lasts ", to_seconds(duration), " seconds"));
        if (duration > detail::longest_time - total) {
            return file_error(path, "the movie is longer than 30 days", Cause::over_limit);
        }
        if (frames == max_frames) {
            return file_error(path, concat("the movie passes the limit movie_frames=", max_frames), Cause::over_limit);
        }
        return {};
    }

    [[nodiscard]] Diagnostic closed() const {
        return file_error(path, "the movie has already failed or been finished");
    }
};

MovieWriter::MovieWriter(std::unique_ptr<Impl> impl) : impl_{std::move(impl)} {}
MovieWriter::MovieWriter(MovieWriter&& other) noexcept = default;
MovieWriter& MovieWriter::operator=(MovieWriter&& other) noexcept = default;
MovieWriter::~MovieWriter() = default;

Result<MovieWriter> MovieWriter::open(std::string_view path, MovieFormat format, Size size, const Limits& limits,
                                      const MovieOptions& options) {
    const MovieFormatInfo& info = *std::ranges::find(formats, format, &MovieFormatInfo::format);
    if (size.empty()) return file_error(path, concat("a movie cannot be ", describe(size)));
    if (std::max(size.width, size.height) > info.longest_side) {
        return file_error(path,
                          concat("the movie is ", describe(size), ", over the limit of ", info.longest_side,
                                 " a side for ", info.name),
                          Cause::over_limit);
    }
    auto impl = std::make_unique<Impl>(Impl{std::string{path}, format, size, limits.movie_frames});
    impl->sink = make_sink(path, format, size, options);
    return MovieWriter{std::move(impl)};
}

std::string MovieWriter::path_of(std::size_t frame) const {
    return impl_->format == MovieFormat::pngs ? detail::numbered_path(impl_->path, frame) : impl_->path;
}

Result<void> MovieWriter::add(const Image& frame, Duration duration) {
    if (!impl_->sink) return impl_->closed();
    Result<void> added = impl_->check(frame, duration.flicks());
    if (added) added = impl_->sink->add(frame, duration.flicks());
    if (added) {
        impl_->total += duration.flicks();
        ++impl_->frames;
    } else {
        impl_->sink.reset();
    }
    return added;
}

Result<void> MovieWriter::finish() {
    const std::unique_ptr<detail::MovieSink> sink = std::move(impl_->sink);
    if (!sink) return impl_->closed();
    if (impl_->frames == 0) return file_error(impl_->path, "the movie has no frames");
    return sink->finish();
}

}  // namespace kineo

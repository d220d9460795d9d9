#include "kineo/image/movie.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "image/numbered_pngs.hpp"
#include "image/paced_movie.hpp"
#include "image/picture_format.hpp"
#include "model/ascii.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::concat;

struct FormatFacts {
    MovieFormat format;
    std::string_view name;
    std::string_view extension;
    int longest_side;
};

constexpr std::array formats{
    FormatFacts{MovieFormat::gif, "GIF", ".gif", 65'535},
    FormatFacts{MovieFormat::webp, "WebP", ".webp", 16'383},
    FormatFacts{MovieFormat::pngs, "PNG", ".png", detail::longest_picture_side},
};

constexpr std::chrono::days longest_movie{30};

std::string describe(Size size) { return concat(size.width, " x ", size.height, " pixels"); }

Diagnostic failure(std::string_view path, std::string message, Cause cause = Cause::bad_data) {
    return {Severity::error, {std::string{path}}, std::move(message), cause};
}

/// Gives a format's writer only sound frames, and discards it at the first error, so that no partial movie is written.
class GuardedMovie final : public MovieWriter {
public:
    GuardedMovie(std::string_view path, Size size, std::unique_ptr<MovieWriter> writer)
        : path_{path}, size_{size}, writer_{std::move(writer)} {}

    Result<void> add(const Image& frame, Flicks duration) override {
        if (!writer_) return closed();
        Result<void> added = check(frame, duration);
        if (added) added = writer_->add(frame, duration);
        if (added) {
            total_ += duration;
            has_frames_ = true;
        } else {
            writer_.reset();
        }
        return added;
    }

    Result<void> finish() override {
        const std::unique_ptr<MovieWriter> writer = std::move(writer_);
        if (!writer) return closed();
        if (!has_frames_) return failure(path_, "the movie has no frames");
        return writer->finish();
    }

private:
    [[nodiscard]] Result<void> check(const Image& frame, Flicks duration) const {
        if (frame.size() != size_) {
            return failure(path_, concat("a frame is ", describe(frame.size()), " in a movie of ", describe(size_)));
        }
        if (duration < Flicks{}) return failure(path_, concat("a frame lasts ", to_seconds(duration), " seconds"));
        if (duration > longest_movie - total_) {
            return failure(path_, concat("the movie is longer than ", longest_movie.count(), " days"),
                           Cause::over_limit);
        }
        return {};
    }

    [[nodiscard]] Diagnostic closed() const { return failure(path_, "the movie has already failed or been finished"); }

    std::string path_;
    Size size_;
    std::unique_ptr<MovieWriter> writer_;
    Flicks total_{};
    bool has_frames_ = false;
};

std::unique_ptr<MovieWriter> make_writer(std::string_view path, MovieFormat format, Size size) {
    if (format == MovieFormat::pngs) return detail::numbered_pngs(path);
    const auto make_encoder = format == MovieFormat::gif ? detail::gif_encoder : detail::webp_encoder;
    return detail::paced_movie(path, make_encoder(path, size));
}

}  // namespace

std::optional<MovieFormat> movie_format(std::string_view path) {
    const std::string_view extension = path.substr(std::min(path.rfind('.'), path.size()));
    for (const FormatFacts& facts : formats) {
        if (detail::equal_but_for_case(extension, facts.extension)) return facts.format;
    }
    return std::nullopt;
}

Result<std::unique_ptr<MovieWriter>> MovieWriter::open(std::string_view path, MovieFormat format, Size size) {
    const FormatFacts& facts = *std::ranges::find(formats, format, &FormatFacts::format);
    if (size.empty()) return failure(path, concat("a movie cannot be ", describe(size)));
    if (std::max(size.width, size.height) > facts.longest_side) {
        return failure(path,
                       concat("the movie is ", describe(size), ", over the limit of ", facts.longest_side,
                              " a side for ", facts.name),
                       Cause::over_limit);
    }
    return {std::make_unique<GuardedMovie>(path, size, make_writer(path, format, size))};
}

}  // namespace kineo

#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "kineo/io/files.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/image.hpp"
#include "kineo/model/time.hpp"

namespace kineo::detail {

/// The output of a `MovieWriter`, for one format. It gets only valid frames, at least one, and nothing after an error.
class MovieSink {
public:
    virtual ~MovieSink() = default;

    virtual Result<void> add(const Image& frame, Flicks duration) = 0;
    virtual Result<void> finish() = 0;
};

/// As `MovieFormat::pngs` says.
[[nodiscard]] std::string numbered_path(std::string_view pattern, std::size_t frame);

/// One file for every frame, whatever its duration.
[[nodiscard]] std::unique_ptr<MovieSink> numbered_pngs(std::string_view pattern, Replace replace);

/// The delays that a format can store and that browsers honour.
struct DelayRange {
    Flicks tick{};
    int min_ticks = 0;
    int max_ticks = 0;
};

/// Turns pictures into the bytes of one animated file.
class MovieEncoder {
public:
    virtual ~MovieEncoder() = default;

    [[nodiscard]] virtual DelayRange delays() const = 0;
    /// `ticks` is within `delays()`.
    virtual Result<void> encode(const Image& frame, int ticks) = 0;
    virtual Result<std::string> finish() = 0;
};

/// `path` is for diagnostics.
[[nodiscard]] std::unique_ptr<MovieEncoder> gif_encoder(std::string_view path, Size size, bool loop);
[[nodiscard]] std::unique_ptr<MovieEncoder> webp_encoder(std::string_view path, Size size, bool loop);

/// Fits exact times to the encoder's delays, and writes its bytes to `path` at the end.
[[nodiscard]] std::unique_ptr<MovieSink> retimed_movie(std::string_view path, std::unique_ptr<MovieEncoder> encoder,
                                                       Replace replace);

}  // namespace kineo::detail

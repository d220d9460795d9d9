#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "image/movie_sink.hpp"
#include "kineo/io/files.hpp"

namespace kineo::detail {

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

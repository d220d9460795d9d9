#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "kineo/io/files.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/image.hpp"
#include "kineo/model/limits.hpp"
#include "kineo/model/time.hpp"

namespace kineo {

/// A format that `MovieWriter` writes.
enum class MovieFormat : std::uint8_t {
    gif,   ///< Times in hundredths of a second, 256 colours a frame, no partial transparency.
    webp,  ///< Lossless, with times in milliseconds.
    pngs,  ///< One file a frame: `walk.png` gives `walk_0000.png` and so on; `walk-##.png` gives `walk-00.png`.
};

/// The format that the extension implies, in any letter case: .gif, .webp or .png.
[[nodiscard]] std::optional<MovieFormat> movie_format(std::string_view path);

/// Settings for `MovieWriter::open`.
struct MovieOptions {
    bool loop = true;  ///< If false, a GIF or a WebP plays once and stops on its last frame.
    Replace replace = Replace::any;
};

/// Encodes frames as they are added, keeping only the last few in memory. Each file contains `kineo_mark`.
///
/// Each frame's end time is rounded from the exact total, so rounding errors do not accumulate. A frame too short for
/// the format is left out. No file is created or changed before `finish`.
class MovieWriter {
public:
    /// Of `limits`, only `movie_frames` is used.
    [[nodiscard]] static Result<MovieWriter> open(std::string_view path, MovieFormat format, Size size,
                                                  const Limits& limits = {}, const MovieOptions& options = {});

    /// A writer that was moved from can only be assigned to or destroyed.
    MovieWriter(MovieWriter&& other) noexcept;
    MovieWriter& operator=(MovieWriter&& other) noexcept;
    ~MovieWriter();

    /// The path of the file that holds this frame, counted from 0.
    [[nodiscard]] std::string path_of(std::size_t frame) const;

    /// `frame` has the size given to `open`, and a movie lasts at most 30 days. After an error nothing is written.
    Result<void> add(const Image& frame, Duration duration);
    /// Call once, after at least one frame. Warns of what the format could not hold.
    Result<void> finish();

private:
    struct Impl;

    explicit MovieWriter(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo

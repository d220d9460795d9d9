#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "kineo/model/image.hpp"
#include "kineo/model/limits.hpp"
#include "kineo/model/time.hpp"

namespace kineo::detail {

/// Thrown for an invalid picture. The functions of image_file.hpp turn it into a diagnostic.
struct BadImage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Thrown for a picture that may be valid, but exceeds a limit.
struct ImageOverLimit : BadImage {
    using BadImage::BadImage;
};

inline constexpr const char* truncated_message = "the file is cut short";
inline constexpr int max_image_side = 32'767;

/// The values in a header, before any check.
struct ImageHeader {
    std::int64_t width = 0;  ///< As stored.
    std::int64_t height = 0;
    int orientation = 1;  ///< EXIF's, from 1 to 8.
    bool may_be_animated = false;
};

/// Takes the frames of an animated picture.
class FrameReceiver {
public:
    virtual ~FrameReceiver() = default;

    /// Call it before decoding a frame that stores this many pixels. Throws ImageOverLimit.
    virtual void count_frame(Size stored) = 0;
    /// `delay` is as the file states it.
    virtual void show(const Image& canvas, Flicks delay) = 0;
};

/// All but `detect` throw BadImage. The decoders are given only files whose size has passed the limits.
struct ImageFormat {
    std::string_view name;
    bool (*detect)(std::string_view bytes);
    ImageHeader (*read_header)(std::string_view bytes);
    Image (*decode)(std::string_view bytes, Size size, const Limits& limits);
    /// These two are null for a format without animation. `decode_frames` returns the passes, or 0 for a loop.
    bool (*is_animated)(std::string_view bytes) = nullptr;
    int (*decode_frames)(std::string_view bytes, Size size, FrameReceiver& receiver) = nullptr;
};

extern const ImageFormat png_format;
extern const ImageFormat jpeg_format;
extern const ImageFormat bmp_format;
extern const ImageFormat webp_format;
extern const ImageFormat gif_format;
extern const ImageFormat tga_format;

/// The orientation in EXIF data, which starts at its TIFF header. 1, for upright, if there is none that is valid.
[[nodiscard]] int exif_orientation(std::string_view exif);
[[nodiscard]] Size upright_size(Size stored, int orientation);
[[nodiscard]] Image upright(Image stored, int orientation);

[[nodiscard]] inline std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t count) {
    if (offset > bytes.size() || count > bytes.size() - offset) throw BadImage{truncated_message};
    return bytes.substr(offset, count);
}

[[nodiscard]] inline std::uint32_t big_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    std::uint32_t value = 0;
    for (const char byte : slice(bytes, offset, count)) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
}

[[nodiscard]] inline std::uint32_t byte_at(std::string_view bytes, std::size_t offset) {
    return big_endian(bytes, offset, 1);
}

[[nodiscard]] inline std::uint32_t little_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    std::uint32_t value = 0;
    while (count-- > 0) value = value << 8 | byte_at(bytes, offset + count);
    return value;
}

/// The bits of `pixel` under `mask`, scaled to a byte.
[[nodiscard]] inline std::uint8_t channel_of(std::uint32_t pixel, std::uint32_t mask) {
    if (mask == 0) return 0;
    return static_cast<std::uint8_t>((std::uint64_t{pixel & mask} * 255 + mask / 2) / mask);
}

}  // namespace kineo::detail

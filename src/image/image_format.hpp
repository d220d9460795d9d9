#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "kineo/model/image.hpp"
#include "kineo/model/limits.hpp"

namespace kineo::detail {

/// What is wrong with a picture. The functions of picture.hpp turn it into a diagnostic.
struct BadImage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The picture may be sound, but asks for too much.
struct CostlyImage : BadImage {
    using BadImage::BadImage;
};

inline constexpr const char* cut_short = "the file is cut short";
inline constexpr int longest_image_side = 32'767;

/// The size that a header claims, before any check.
struct ClaimedSize {
    std::int64_t width = 0;
    std::int64_t height = 0;
};

/// `measure` and `decode` throw BadImage. `decode` is given only files whose size has passed the limits.
struct ImageFormat {
    std::string_view name;
    bool (*recognises)(std::string_view bytes);
    ClaimedSize (*measure)(std::string_view bytes);
    Image (*decode)(std::string_view bytes, Size size, const Limits& limits);
};

extern const ImageFormat png_format;
extern const ImageFormat jpeg_format;
extern const ImageFormat bmp_format;
extern const ImageFormat webp_format;
extern const ImageFormat tga_format;

/// stb_image trusts its input: it makes up what a file lacks, and some damage takes it out of bounds.
/// So a format checks the file's structure before it calls this.
[[nodiscard]] Image decode_with_stb(std::string_view bytes, Size size);

[[nodiscard]] inline std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t count) {
    if (offset > bytes.size() || count > bytes.size() - offset) throw BadImage{cut_short};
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

}  // namespace kineo::detail

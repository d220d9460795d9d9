#include <cstdlib>

#include "image/image_format.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

constexpr std::size_t file_header_bytes = 14;

std::size_t info_header_bytes(std::string_view bytes) { return little_endian(bytes, file_header_bytes, 4); }

bool is_bmp(std::string_view bytes) {
    // Text may begin with "BM" too, but has no small 32-bit number after it.
    return bytes.starts_with("BM") && bytes.size() >= file_header_bytes + 4 && info_header_bytes(bytes) <= 124;
}

ClaimedSize measure_bmp(std::string_view bytes) {
    const std::size_t header = info_header_bytes(bytes);
    if (header != 40 && header != 56 && header != 108 && header != 124) {
        throw BadImage{concat("a header of ", header, " bytes is not supported")};
    }
    const std::int64_t width = static_cast<std::int32_t>(little_endian(bytes, 18, 4));
    const std::int64_t height = static_cast<std::int32_t>(little_endian(bytes, 22, 4));
    return {width, std::abs(height)};  // Negative when the rows run downwards.
}

void check_indices(std::string_view row, std::size_t width, std::size_t bits, std::size_t palette_size) {
    for (std::size_t bit = 0; bit < width * bits; bit += bits) {
        const std::size_t index = byte_at(row, bit / 8) >> (8 - bits - bit % 8) & ((1U << bits) - 1);
        if (index >= palette_size) throw BadImage{concat("colour ", index, " is not in its palette")};
    }
}

Image decode_bmp(std::string_view bytes, Size size, const Limits& /*limits*/) {
    const std::size_t pixels_start = little_endian(bytes, 10, 4);
    const std::size_t bits = little_endian(bytes, 28, 2);
    const std::size_t compression = little_endian(bytes, 30, 4);
    const std::size_t palette_start = file_header_bytes + info_header_bytes(bytes);

    constexpr std::size_t bit_fields = 3;
    if (compression != 0 && compression != bit_fields) throw BadImage{"compression is not supported"};
    const bool has_palette = bits == 1 || bits == 4 || bits == 8;
    if (!has_palette && bits != 16 && bits != 24 && bits != 32) {
        throw BadImage{concat(bits, " bits a pixel are not supported")};
    }
    if (pixels_start < palette_start) throw BadImage{"its pixels begin inside its header"};

    const auto width = static_cast<std::size_t>(size.width);
    const std::size_t row_bytes = (width * bits + 7) / 8;
    const std::size_t stride = (row_bytes + 3) / 4 * 4;
    for (int y = 0; y < size.height; ++y) {
        const std::string_view row = slice(bytes, pixels_start + y * stride, row_bytes);
        if (has_palette) check_indices(row, width, bits, (pixels_start - palette_start) / 4);
    }
    return decode_with_stb(bytes, size);
}

}  // namespace

const ImageFormat bmp_format{"BMP", is_bmp, measure_bmp, decode_bmp};

}  // namespace kineo::detail

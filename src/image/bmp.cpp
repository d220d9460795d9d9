#include <algorithm>
#include <array>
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

ImageHeader read_bmp_header(std::string_view bytes) {
    const std::size_t header = info_header_bytes(bytes);
    if (header != 40 && header != 56 && header != 108 && header != 124) {
        throw BadImage{concat("a header of ", header, " bytes is not supported")};
    }
    const std::int64_t width = static_cast<std::int32_t>(little_endian(bytes, 18, 4));
    const std::int64_t height = static_cast<std::int32_t>(little_endian(bytes, 22, 4));
    return {width, std::abs(height)};  // Negative when the rows run downwards.
}

/// Red, green, blue and alpha.
std::array<std::uint32_t, 4> channel_masks(std::string_view bytes, std::size_t bits, bool has_bit_fields) {
    if (has_bit_fields) {
        const auto mask = [&](std::size_t index) { return little_endian(bytes, 54 + 4 * index, 4); };
        return {mask(0), mask(1), mask(2), info_header_bytes(bytes) >= 56 ? mask(3) : 0};
    }
    if (bits == 16) return {0x7C00, 0x03E0, 0x001F, 0};
    return {0xFF'0000, 0xFF00, 0xFF, bits == 32 ? 0xFF00'0000 : 0};
}

/// The pixel at `x` of a row that has a palette, as 0xRRGGBB.
std::uint32_t palette_pixel(std::string_view row, std::size_t x, std::size_t bits, std::string_view palette) {
    const std::size_t bit = x * bits;
    const std::size_t index = byte_at(row, bit / 8) >> (8 - bits - bit % 8) & ((1U << bits) - 1);
    if (index >= palette.size() / 4) throw BadImage{concat("colour ", index, " is not in its palette")};
    return little_endian(palette, 4 * index, 3);
}

Image decode_bmp(std::string_view bytes, Size size, const Limits& /*limits*/) {
    const std::size_t pixels_start = little_endian(bytes, 10, 4);
    const bool is_top_down = static_cast<std::int32_t>(little_endian(bytes, 22, 4)) < 0;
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
    const std::string_view rows = slice(bytes, pixels_start, (size.height - 1) * stride + row_bytes);
    const std::string_view palette = slice(bytes, palette_start, pixels_start - palette_start);
    const auto [red, green, blue, alpha] = channel_masks(bytes, bits, compression == bit_fields && !has_palette);

    Image image{size};
    for (int y = 0; y < size.height; ++y) {
        const std::string_view row = rows.substr(y * stride);
        const std::span<Color> out = image.row(is_top_down ? y : size.height - 1 - y);
        for (std::size_t x = 0; x < width; ++x) {
            const std::uint32_t pixel =
                has_palette ? palette_pixel(row, x, bits, palette) : little_endian(row, x * bits / 8, bits / 8);
            out[x] = {channel_of(pixel, red), channel_of(pixel, green), channel_of(pixel, blue),
                      channel_of(pixel, alpha)};
        }
    }
    // Without a mask for it, most writers leave 0 where alpha would be.
    const bool states_alpha = compression == bit_fields && alpha != 0;
    if (!states_alpha && std::ranges::all_of(image.pixels(), [](Color pixel) { return pixel.a == 0; })) {
        for (Color& pixel : image.pixels()) pixel.a = 255;
    }
    return image;
}

}  // namespace

const ImageFormat bmp_format{"BMP", is_bmp, read_bmp_header, decode_bmp};

}  // namespace kineo::detail

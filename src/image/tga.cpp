#include <algorithm>

#include "image/image_format.hpp"

namespace kineo::detail {
namespace {

constexpr std::size_t header_bytes = 18;

enum class Pixels : std::uint32_t { mapped = 1, color = 2, grey = 3 };

struct Header {
    explicit Header(std::string_view bytes)
        : id_bytes{byte_at(bytes, 0)},
          map_type{byte_at(bytes, 1)},
          pixels{byte_at(bytes, 2) & ~8U},
          run_length{(byte_at(bytes, 2) & 8) != 0},
          map_first{little_endian(bytes, 3, 2)},
          map_length{little_endian(bytes, 5, 2)},
          map_bits{byte_at(bytes, 7)},
          size{little_endian(bytes, 12, 2), little_endian(bytes, 14, 2)},
          pixel_bits{byte_at(bytes, 16)},
          right_to_left{(byte_at(bytes, 17) & 0x10) != 0},
          reserved{byte_at(bytes, 17) >> 6} {}

    std::size_t id_bytes;
    std::size_t map_type;
    Pixels pixels;
    bool run_length;
    std::size_t map_first;
    std::size_t map_length;
    std::size_t map_bits;
    ClaimedSize size;
    std::size_t pixel_bits;
    bool right_to_left;
    std::size_t reserved;
};

bool is_color_depth(std::size_t bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

std::size_t whole_bytes(std::size_t bits) { return (bits + 7) / 8; }

/// TGA has no signature, so every field must make sense. The unused ones matter too: apart from them, `{`, a line
/// feed and spaces in UTF-16 spell a good header.
bool is_tga(std::string_view bytes) {
    if (bytes.size() < header_bytes) return false;
    const Header header{bytes};
    if (header.size.width == 0 || header.size.height == 0 || header.map_first != 0 || header.reserved != 0) {
        return false;
    }
    const bool has_map = header.map_type == 1 && header.map_length > 0 && is_color_depth(header.map_bits);
    const bool has_no_map = header.map_type == 0 && header.map_length == 0;
    const bool is_narrow = header.pixel_bits == 8 || header.pixel_bits == 16;
    switch (header.pixels) {
        case Pixels::mapped: return has_map && is_narrow;
        case Pixels::color: return has_no_map && is_color_depth(header.pixel_bits);
        case Pixels::grey: return has_no_map && is_narrow;
    }
    return false;
}

void check_complete(std::string_view bytes, const Header& header, std::size_t pixel_count) {
    const std::size_t pixel_bytes = whole_bytes(header.pixel_bits);
    std::size_t end = header_bytes + header.id_bytes + header.map_length * whole_bytes(header.map_bits);
    if (header.run_length) {
        for (std::size_t done = 0; done < pixel_count;) {
            const std::size_t packet = byte_at(bytes, end);
            const std::size_t count = (packet & 0x7F) + 1;
            const bool repeats = packet >= 0x80;
            end += 1 + pixel_bytes * (repeats ? 1 : count);
            done += count;
        }
    } else {
        end += pixel_count * pixel_bytes;
    }
    if (end > bytes.size()) throw BadImage{cut_short};
}

ClaimedSize measure_tga(std::string_view bytes) { return Header{bytes}.size; }

Image decode_tga(std::string_view bytes, Size size, const Limits& /*limits*/) {
    const Header header{bytes};
    check_complete(bytes, header, static_cast<std::size_t>(header.size.width * header.size.height));
    Image image = decode_with_stb(bytes, size);
    if (header.right_to_left) {
        for (int y = 0; y < size.height; ++y) std::ranges::reverse(image.row(y));
    }
    return image;
}

}  // namespace

const ImageFormat tga_format{"TGA", is_tga, measure_tga, decode_tga};

}  // namespace kineo::detail

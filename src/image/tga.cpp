#include <algorithm>
#include <utility>

#include "image/image_format.hpp"
#include "model/text.hpp"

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
          top_down{(byte_at(bytes, 17) & 0x20) != 0},
          reserved{byte_at(bytes, 17) >> 6} {}

    std::size_t id_bytes;
    std::size_t map_type;
    Pixels pixels;
    bool run_length;
    std::size_t map_first;
    std::size_t map_length;
    std::size_t map_bits;
    ImageHeader size;
    std::size_t pixel_bits;
    bool right_to_left;
    bool top_down;
    std::size_t reserved;
};

bool is_color_depth(std::size_t bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

std::size_t whole_bytes(std::size_t bits) { return (bits + 7) / 8; }

/// TGA has no signature, so every field is checked. That includes the unused ones: otherwise `{`, a line feed and
/// spaces in UTF-16 would pass as a header.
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

/// From 2, 3 or 4 bytes. The top bit of 16 is not alpha, since writers leave anything there.
Color color_of(std::string_view bytes) {
    const std::uint32_t pixel = little_endian(bytes, 0, bytes.size());
    if (bytes.size() == 2) return {channel_of(pixel, 0x7C00), channel_of(pixel, 0x03E0), channel_of(pixel, 0x001F)};
    const auto byte = [&](int index) { return static_cast<std::uint8_t>(pixel >> 8 * index); };
    return {byte(2), byte(1), byte(0), bytes.size() == 4 ? byte(3) : std::uint8_t{255}};
}

Color tga_pixel(std::string_view bytes, const Header& header, std::string_view map) {
    if (header.pixels == Pixels::color) return color_of(bytes);
    if (header.pixels == Pixels::grey) {
        const auto grey = static_cast<std::uint8_t>(bytes[0]);
        return {grey, grey, grey, static_cast<std::uint8_t>(bytes.size() == 2 ? byte_at(bytes, 1) : 255)};
    }
    const std::size_t index = little_endian(bytes, 0, bytes.size());
    if (index >= header.map_length) throw BadImage{concat("colour ", index, " is not in its palette")};
    return color_of(map.substr(index * whole_bytes(header.map_bits), whole_bytes(header.map_bits)));
}

ImageHeader read_tga_header(std::string_view bytes) { return Header{bytes}.size; }

Image decode_tga(std::string_view bytes, Size size, const Limits& /*limits*/) {
    const Header header{bytes};
    std::size_t at = header_bytes + header.id_bytes;
    const auto take = [&](std::size_t count) { return slice(bytes, std::exchange(at, at + count), count); };
    const std::string_view map = take(header.map_length * whole_bytes(header.map_bits));
    const auto next_pixel = [&] { return tga_pixel(take(whole_bytes(header.pixel_bits)), header, map); };

    Image image{size};
    for (std::span<Color> rest = image.pixels(); !rest.empty();) {
        const std::size_t packet = header.run_length ? byte_at(take(1), 0) : 0;
        const std::span<Color> run = rest.first(std::min(rest.size(), (packet & 0x7F) + 1));
        if (packet >= 0x80) {
            std::ranges::fill(run, next_pixel());
        } else {
            std::ranges::generate(run, next_pixel);
        }
        rest = rest.subspan(run.size());
    }
    // The same four orders as EXIF's orientations 1 to 4.
    if (header.top_down) return upright(std::move(image), header.right_to_left ? 2 : 1);
    return upright(std::move(image), header.right_to_left ? 3 : 4);
}

}  // namespace

const ImageFormat tga_format{"TGA", is_tga, read_tga_header, decode_tga};

}  // namespace kineo::detail

// In place of src/image/jpeg.cpp.
#include "host.hpp"
#include "image/image_format.hpp"

namespace kineo::detail {
namespace {

constexpr std::string_view exif_signature{"Exif\0\0", 6};

/// Calls `visit(marker, data)` for each segment before the pixels.
template <class Visit>
void for_each_segment(std::string_view bytes, Visit visit) {
    constexpr std::uint32_t start_of_scan = 0xDA;
    for (std::size_t at = 2;;) {
        while (byte_at(bytes, at) != 0xFF || byte_at(bytes, at + 1) == 0xFF) ++at;
        const std::uint32_t marker = byte_at(bytes, at + 1);
        if (marker == start_of_scan) return;
        const std::string_view data = slice(bytes, at + 4, big_endian(bytes, at + 2, 2) - 2);
        visit(marker, data);
        at += 4 + data.size();
    }
}

bool is_exif(std::uint32_t marker, std::string_view data) { return marker == 0xE1 && data.starts_with(exif_signature); }

/// Three of these sixteen markers are for tables.
bool starts_frame(std::uint32_t marker) {
    return marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

ImageHeader read_jpeg_header(std::string_view bytes) {
    ImageHeader header;
    for_each_segment(bytes, [&](std::uint32_t marker, std::string_view data) {
        if (is_exif(marker, data)) header.orientation = exif_orientation(data.substr(exif_signature.size()));
        if (!starts_frame(marker)) return;
        header.height = big_endian(data, 1, 2);
        header.width = big_endian(data, 3, 2);
    });
    return header;
}

Image decode_jpeg(std::string_view bytes, Size size, const Limits& /*limits*/) {
    // A browser would turn the picture by its EXIF data, and kineo does that afterwards.
    std::string plain{bytes};
    for_each_segment(bytes, [&](std::uint32_t marker, std::string_view data) {
        if (is_exif(marker, data)) plain[data.data() - bytes.data()] = '-';
    });
    return web::decode_on_host(plain, size);
}

}  // namespace

const ImageFormat jpeg_format{"JPEG", is_jpeg, read_jpeg_header, decode_jpeg};

}  // namespace kineo::detail

#include "image/png.hpp"

namespace kineo::detail {
namespace {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

ImageHeader read_png_header(std::string_view bytes) {
    if (slice(bytes, 12, 4) != "IHDR") throw BadImage{"it does not begin with an IHDR chunk"};
    ImageHeader size{big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)};
    // A chunk is a length, a type, the data and a checksum. Only an orientation before the pixels counts.
    for (std::size_t at = 8; slice(bytes, at + 4, 4) != "IDAT";) {
        const std::string_view data = slice(bytes, at + 8, big_endian(bytes, at, 4));
        if (bytes.substr(at + 4, 4) == "eXIf") size.orientation = exif_orientation(data);
        if (bytes.substr(at + 4, 4) == "acTL") size.may_be_animated = true;
        at += data.size() + 12;
    }
    return size;
}

}  // namespace

const ImageFormat png_format{"PNG", is_png, read_png_header, decode_png, is_animated_png, decode_png_frames};

}  // namespace kineo::detail

// In place of src/image/png.cpp.
#include "image/png.hpp"

#include "host.hpp"

namespace kineo::detail {

Image decode_png(std::string_view bytes, Size size, const Limits& /*limits*/) {
    // A browser would turn the picture by its eXIf chunk, and kineo does that afterwards.
    std::size_t at = 8;
    std::string plain{bytes.substr(0, at)};
    while (slice(bytes, at + 4, 4) != "IDAT") {
        const std::size_t length = slice(bytes, at + 8, big_endian(bytes, at, 4)).size() + 12;
        if (bytes.substr(at + 4, 4) != "eXIf") plain += bytes.substr(at, length);
        at += length;
    }
    return web::decode_on_host(plain.append(bytes.substr(at)), size);
}

}  // namespace kineo::detail

#include "host.hpp"
#include "image/image_format.hpp"

namespace kineo::web {

Image decode_on_host(std::string_view bytes) {
    Size size;
    const std::int32_t length = host_decode(bytes.data(), bytes.size(), &size);
    if (length < 0) return {};
    if (size.empty()) throw detail::BadImage{take_bytes(length)};
    Image image{size};
    host_take(image.pixels().data(), image.pixels().size_bytes());
    return image;
}

Image decode_on_host(std::string_view bytes, Size size) {
    Image image = decode_on_host(bytes);
    if (image.size().empty()) return Image{size};
    if (image.size() != size) throw detail::BadImage{"its pixels are not of the size in its header"};
    return image;
}

}  // namespace kineo::web

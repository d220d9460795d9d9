#include <stb_image.h>

#include <cstring>
#include <limits>
#include <memory>

#include "image/image_format.hpp"

namespace kineo::detail {

Image decode_with_stb(std::string_view bytes, Size size) {
    if (bytes.size() > static_cast<std::size_t>(std::numeric_limits<int>::max())) {
        throw BadImage{"the file is longer than 2 GiB"};
    }
    Size found;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &found.width, &found.height, nullptr, STBI_rgb_alpha),
        stbi_image_free};
    if (!pixels) throw BadImage{stbi_failure_reason()};
    if (found != size) throw BadImage{"it states two different sizes"};

    Image image{size};
    std::memcpy(image.pixels().data(), pixels.get(), image.pixels().size_bytes());
    return image;
}

}  // namespace kineo::detail

#include "image/image_format.hpp"

namespace kineo::detail {

int exif_orientation(std::string_view exif) {
    constexpr std::uint32_t orientation_tag = 0x0112;
    constexpr std::size_t entry_bytes = 12;
    if (!exif.starts_with("II") && !exif.starts_with("MM")) return 1;
    const auto number = exif.starts_with("II") ? little_endian : big_endian;
    try {
        const std::size_t directory = number(exif, 4, 4);
        for (std::size_t i = 0; i < number(exif, directory, 2); ++i) {
            const std::size_t entry = directory + 2 + i * entry_bytes;
            if (number(exif, entry, 2) != orientation_tag) continue;
            const auto orientation = static_cast<int>(number(exif, entry + 8, 2));
            return orientation >= 1 && orientation <= 8 ? orientation : 1;
        }
    } catch (const BadImage&) {
        return 1;  // Browsers show a picture whose EXIF data is damaged.
    }
    return 1;
}

Size upright_size(Size stored, int orientation) { return orientation > 4 ? Size{stored.height, stored.width} : stored; }

Image upright(Image stored, int orientation) {
    if (orientation == 1) return stored;
    // 5 to 8 swap the axes, and then mirror as 1 to 4 do.
    const int mirroring = (orientation - 1) % 4;
    const bool flip_x = mirroring == 1 || mirroring == 2;
    const bool flip_y = mirroring >= 2;
    Image image{upright_size(stored.size(), orientation)};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image.at(flip_x ? image.width() - 1 - x : x, flip_y ? image.height() - 1 - y : y) =
                orientation > 4 ? stored.at(y, x) : stored.at(x, y);
        }
    }
    return image;
}

}  // namespace kineo::detail

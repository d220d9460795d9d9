#include "kineo/image/texture_image.hpp"

#include <algorithm>

#include "image/extrude.hpp"
#include "kineo/image/image_file.hpp"

namespace kineo {
namespace {

bool is_premultiplied(Premultiplied declared, const Image& image) {
    if (declared != Premultiplied::detect) return declared == Premultiplied::yes;
    return std::ranges::all_of(image.pixels(), [](Color c) { return std::max({c.r, c.g, c.b}) <= c.a; });
}

/// Multiplying again gives back the same bytes, unless one was above the alpha.
Color divided_by_alpha(Color c) {
    if (c.a == 0 || c.a == 255) return c;
    const auto divided = [&](int value) {
        return static_cast<std::uint8_t>(std::min((value * 255 + c.a / 2) / c.a, 255));
    };
    return {divided(c.r), divided(c.g), divided(c.b), c.a};
}

Result<Image> stored_picture(const Texture& texture, const Files& files, const Limits& limits) {
    if (texture.pixels) return *texture.pixels;
    if (!texture.embedded) return load_image(texture.path, files, limits);
    return decode_image({reinterpret_cast<const char*>(texture.embedded->data()), texture.embedded->size()},
                        texture.path, limits);
}

}  // namespace

Result<Image> load_texture(const Texture& texture, const Files& files, const Limits& limits) {
    Result<Image> image = stored_picture(texture, files, limits);
    if (image && is_premultiplied(texture.premultiplied, *image))
        std::ranges::transform(image->pixels(), image->pixels().begin(), divided_by_alpha);
    if (image && texture.extruded) detail::extrude(*image, *texture.extruded, texture.size);
    return image;
}

}  // namespace kineo

#include "capi/pictures.hpp"

#include <algorithm>
#include <utility>

#include "capi/objects.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/image/texture_image.hpp"

namespace kineo::capi {
namespace {

struct ImageObject final : Object {
    static constexpr std::string_view noun = "image";
    explicit ImageObject(Image loaded) : image{std::move(loaded)} {}
    Image image;
};

}  // namespace

Size picture_size(std::int32_t width, std::int32_t height) {
    if (width <= 0 || height <= 0) reject_argument("width or height", "is not above 0");
    if (std::cmp_greater(std::int64_t{width} * height, Limits{}.image_pixels))
        reject(KINEO_OVER_LIMIT, "a picture may have up to " + std::to_string(Limits{}.image_pixels) + " pixels");
    return {width, height};
}

Image to_image(const kineo_color* pixels, std::int32_t width, std::int32_t height) {
    Image image{picture_size(width, height)};
    std::ranges::copy(viewed_as<Color>(array(pixels, image.pixels().size(), "pixels")), image.pixels().begin());
    return image;
}

}  // namespace kineo::capi

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_texture_load(void* owner, uint64_t key, kineo_files files, kineo_image* image) {
    return guard([&] {
        kineo_image& result = output(image, "image");
        const std::optional<DrawnTexture> drawn = object<TextureOwner>(owner).find_texture(key);
        if (!drawn) return texture_not_found(key);
        Result<Image> loaded = load_texture(*drawn->texture, *files_of(files));
        if (loaded && drawn->palette != nullptr) drawn->palette->apply_to(*loaded);
        return create_from<ImageObject>(result, std::move(loaded));
    });
}

kineo_status kineo_image_pixels(kineo_image image, const kineo_color** pixels, int32_t* width, int32_t* height) {
    return guard([&] {
        output(pixels, "pixels");
        output(width, "width");
        output(height, "height");
        const Image& picture = object<ImageObject>(image).image;
        *pixels = viewed_as<kineo_color>(picture.pixels()).data();
        *width = picture.width();
        *height = picture.height();
    });
}

kineo_status kineo_save_png(const char* path, const kineo_color* pixels, int32_t width, int32_t height) {
    return guard([&] { return report(save_png(to_image(pixels, width, height), text(path, "path")).diagnostics()); });
}

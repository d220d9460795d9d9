#include "formats/picture/picture.hpp"

#include "formats/paths.hpp"
#include "kineo/image/picture.hpp"

namespace kineo::picture {

bool claims(detail::Input& input) {
    const Result<Size> size = measure_picture(input.bytes(), input.path());
    return size || size.diagnostics()[0].cause != Cause::unknown_format;
}

void read(detail::Reading& reading) {
    const detail::Input& input = reading.input;
    const LoadOptions& options = reading.options;
    const Result<Size> size = measure_picture(input.bytes(), input.path(), options.limits);
    reading.diagnostics.add(size.diagnostics());
    if (!size) return;

    Texture texture{detail::normal_path(input.path()), *size};
    const bool game_has_it = options.texture_size && options.texture_size(texture.path);
    if (!game_has_it && options.files->kind(texture.path) != Files::Kind::file) {
        // It came from memory, and nobody could open it later.
        Result<Image> image = decode_picture(input.bytes(), input.path(), options.limits);
        reading.diagnostics.add(image.diagnostics());
        if (image) texture.pixels = std::make_shared<const Image>(*std::move(image));
    }

    AssetBuilder& builder = reading.builder;
    builder.format = "Picture";
    const Rect whole{0, 0, static_cast<float>(size->width), static_cast<float>(size->height)};
    const FrameDraft frame{.parts = {{builder.add_region(builder.add_texture(std::move(texture)), whole)}}};
    builder.clips.push_back({.name = builder.name, .frames = {frame}, .place = builder.place});
}

}  // namespace kineo::picture

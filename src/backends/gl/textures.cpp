#include "backends/gl/textures.hpp"

#include <algorithm>

#include "backends/gl/state.hpp"
#include "draw/quads.hpp"
#include "kineo/image/image_file.hpp"
#include "model/text.hpp"

namespace kineo::detail::opengl {

const Textures::Loaded& Textures::load(const Texture& texture) {
    const auto [entry, is_new] = loaded_.try_emplace(texture.path);
    Loaded& loaded = entry->second;
    if (!is_new && loaded.source.serves(texture)) return loaded;

    loaded.source.made_from = texture.pixels;
    Result<Image> image =
        texture.pixels ? Result<Image>{*texture.pixels} : load_image(texture.path, *options_.files, options_.limits);
    if (image) {
        upload(texture.path, std::move(*image), loaded);
    } else {
        loaded.failure = image.diagnostics();
    }
    return loaded;
}

void Textures::set(std::string_view path, const Image& image) {
    Loaded& loaded = loaded_[std::string{path}];
    loaded.source.is_given = true;
    upload(path, image, loaded);
}

void Textures::set(std::string_view path, const gl::TextureObject& object) {
    Loaded& loaded = loaded_[std::string{path}];
    if (loaded.owned.name() != object.name) loaded.owned = {};
    loaded.object = object;
    loaded.source.is_given = true;
    loaded.failure = {};
    if (object.name == 0 || object.size.empty()) {
        loaded.failure.error({std::string{path}}, "the OpenGL texture that was set needs a name and a size");
    }
}

void Textures::upload(std::string_view path, Image image, Loaded& loaded) const {
    loaded.failure = {};
    if (std::max(image.width(), image.height()) > gl_.largest_side) {
        return loaded.failure.error({std::string{path}},
                                    concat("the picture is ", image.width(), "x", image.height(),
                                           ", more than the GPU's limit of ", gl_.largest_side, " pixels a side"),
                                    Cause::over_limit);
    }
    for (Color& pixel : image.pixels()) pixel = modulate(pixel, {pixel.a, pixel.a, pixel.a, 255});

    if (loaded.owned.name() == 0) loaded.owned = {gl_.gen_textures, gl_.delete_textures};
    loaded.object = {loaded.owned.name(), image.size(), gl::Alpha::premultiplied};
    const UploadState state{gl_, loaded.owned.name()};
    gl_.tex_image_2d(gl_texture_2d, 0, gl_rgba8, image.width(), image.height(), 0, gl_rgba, gl_unsigned_byte,
                     image.pixels().data());
    // Only for a caller who draws it too: the renderer reads through a sampler of its own.
    const Constant filter = options_.sampling == Sampling::nearest ? gl_nearest : gl_linear;
    for (const Enum name : {gl_texture_min_filter, gl_texture_mag_filter})
        gl_.tex_parameter_i(gl_texture_2d, name, filter);
    for (const Enum name : {gl_texture_wrap_s, gl_texture_wrap_t})
        gl_.tex_parameter_i(gl_texture_2d, name, gl_clamp_to_edge);
}

}  // namespace kineo::detail::opengl

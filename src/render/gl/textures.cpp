#include "render/gl/textures.hpp"

#include <algorithm>

#include "draw/colors.hpp"
#include "model/text.hpp"
#include "render/gl/state.hpp"

namespace kineo::detail::opengl {

CachedTexture<GpuTexture> Textures::load(TextureRef ref) {
    return cache_.load(cache_[ref], ref, [&](Image image) { return upload(ref.texture, std::move(image)); });
}

void Textures::set(std::string_view path, const Image& image) {
    cache_.set(path, upload({std::string{path}}, image, forget_and_take(path)), &image);
}

void Textures::set(std::string_view path, const gl::TextureObject& object) {
    if (object.name == 0 || object.size.empty()) {
        return cache_.set(
            path, Diagnostic{
                      Severity::error, {std::string{path}}, "the OpenGL texture that was set needs a name and a size"});
    }
    Handle owned = forget_and_take(path);
    cache_.set(path, GpuTexture{object, owned.name() == object.name ? std::move(owned) : Handle{}});
}

Handle Textures::forget_and_take(std::string_view path) {
    Loaded<GpuTexture> before = cache_.forget(path);
    return before && *before ? std::move((*before)->owned) : Handle{};
}

Result<GpuTexture> Textures::upload(const Texture& source, Image image, Handle texture) const {
    if (std::max(image.width(), image.height()) > gl_.max_side) {
        return Diagnostic{Severity::error,
                          {source.path},
                          concat("the picture is ", image.width(), "x", image.height(),
                                 ", more than the GPU's limit of ", gl_.max_side, " pixels a side"),
                          Cause::over_limit};
    }
    for (Color& pixel : image.pixels()) pixel = modulate(pixel, {pixel.a, pixel.a, pixel.a, 255});

    if (texture.name() == 0) texture = {gl_, gl_.gen_textures, gl_.delete_textures};
    const gl::TextureObject object{texture.name(), image.size(), gl::Alpha::premultiplied};
    const UploadState state{gl_, object.name};
    gl_.tex_image_2d(gl_texture_2d, 0, gl_rgba8, image.width(), image.height(), 0, gl_rgba, gl_unsigned_byte,
                     image.pixels().data());
    // These are only for callers of `texture_object`: the renderer binds its own sampler.
    const Constant filter = cache_.sampling(source) == Sampling::nearest ? gl_nearest : gl_linear;
    for (const Enum name : {gl_texture_min_filter, gl_texture_mag_filter})
        gl_.tex_parameter_i(gl_texture_2d, name, filter);
    for (const Enum name : {gl_texture_wrap_s, gl_texture_wrap_t})
        gl_.tex_parameter_i(gl_texture_2d, name, gl_clamp_to_edge);
    return GpuTexture{object, std::move(texture)};
}

}  // namespace kineo::detail::opengl

#include "render/gl/render_textures.hpp"

#include <algorithm>

#include "model/text.hpp"
#include "render/gl/state.hpp"

namespace kineo::detail::opengl {
namespace {

bool holds(Size outer, Size inner) { return outer.width >= inner.width && outer.height >= inner.height; }

}  // namespace

RenderTexture RenderTexturePool::take(Size size, Enum format, Diagnostics& diagnostics) {
    const auto refuse = [&](const std::string& reason) {
        diagnostics.error({}, concat("a layer needs a picture of ", size.width, "x", size.height, ", ", reason),
                          Cause::over_limit);
        return RenderTexture{};
    };
    if (!holds({gl_.max_side, gl_.max_side}, size)) {
        return refuse(concat("more than the GPU's limit of ", gl_.max_side, " pixels a side"));
    }
    const auto is_free = [&](const std::shared_ptr<TextureStorage>& storage) {
        return storage.use_count() == 1 && storage->format == format;
    };
    for (const std::shared_ptr<TextureStorage>& storage : stored_) {
        if (!is_free(storage) || !holds(storage->size, size)) continue;
        storage->idle_renders = 0;
        return {storage, size};
    }

    // Rounded up, since a layer's size changes from frame to frame.
    constexpr int step = 64;
    const auto rounded_up = [&](int side) { return std::min((side + step - 1) / step * step, gl_.max_side); };
    const Size allocated{rounded_up(size.width), rounded_up(size.height)};
    std::erase_if(stored_, [&](const auto& storage) { return is_free(storage) && holds(allocated, storage->size); });
    std::shared_ptr<TextureStorage> storage = allocate(allocated, format);
    if (!storage) return refuse("for which the GPU has no memory");

    // Sorted by area, so that a large one goes unused and is freed when only small ones are needed.
    const auto area = [](const auto& each) { return std::int64_t{each->size.width} * each->size.height; };
    stored_.insert(std::ranges::lower_bound(stored_, area(storage), {}, area), storage);
    return {std::move(storage), size};
}

void RenderTexturePool::age() {
    constexpr int max_idle_renders = 600;
    for (const std::shared_ptr<TextureStorage>& storage : stored_) ++storage->idle_renders;
    std::erase_if(stored_, [](const std::shared_ptr<TextureStorage>& storage) {
        return storage->idle_renders > max_idle_renders;
    });
}

std::shared_ptr<TextureStorage> RenderTexturePool::allocate(Size size, Enum format) const {
    Handle framebuffer{gl_, gl_.gen_framebuffers, gl_.delete_framebuffers};
    gl_.bind_framebuffer(gl_draw_framebuffer, framebuffer.name());
    const bool is_sampled = format == gl_rgba8 || format == gl_rgba16ui;
    Handle pixels = is_sampled ? attach_texture(size, format) : attach_renderbuffer(size, format);
    // Not glGetError, which would consume the caller's errors.
    if (gl_.check_framebuffer_status(gl_draw_framebuffer) != gl_framebuffer_complete) return nullptr;
    return std::make_shared<TextureStorage>(TextureStorage{std::move(pixels), std::move(framebuffer), size, format});
}

Handle RenderTexturePool::attach_texture(Size size, Enum format) const {
    Handle texture{gl_, gl_.gen_textures, gl_.delete_textures};
    const UploadState state{gl_, texture.name()};
    const bool is_16_bit = format == gl_rgba16ui;
    gl_.tex_image_2d(gl_texture_2d, 0, static_cast<int>(format), size.width, size.height, 0,
                     is_16_bit ? gl_rgba_integer : gl_rgba, is_16_bit ? gl_unsigned_short : gl_unsigned_byte, nullptr);
    // Otherwise the driver allocates mipmaps.
    gl_.tex_parameter_i(gl_texture_2d, gl_texture_min_filter, gl_nearest);
    gl_.framebuffer_texture_2d(gl_draw_framebuffer, gl_color_attachment0, gl_texture_2d, texture.name(), 0);
    return texture;
}

Handle RenderTexturePool::attach_renderbuffer(Size size, Enum format) const {
    Handle renderbuffer{gl_, gl_.gen_renderbuffers, gl_.delete_renderbuffers};
    const RenderbufferState state{gl_, renderbuffer.name()};
    gl_.renderbuffer_storage(gl_renderbuffer, format, size.width, size.height);
    gl_.framebuffer_renderbuffer(gl_draw_framebuffer, gl_color_attachment0, gl_renderbuffer, renderbuffer.name());
    return renderbuffer;
}

}  // namespace kineo::detail::opengl

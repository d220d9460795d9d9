#include "render/gl/pictures.hpp"

#include <algorithm>

#include "model/text.hpp"
#include "render/gl/state.hpp"

namespace kineo::detail::opengl {
namespace {

bool holds(Size outer, Size inner) { return outer.width >= inner.width && outer.height >= inner.height; }

}  // namespace

Picture PicturePool::take(Size size, Depth depth, Diagnostics& diagnostics) {
    return take(size, depth == Depth::fine ? gl_rgba16ui : gl_rgba8, diagnostics);
}

Picture PicturePool::take(Size size, Enum format, Diagnostics& diagnostics) {
    const auto refuse = [&](const std::string& reason) {
        diagnostics.error({}, concat("a layer needs a picture of ", size.width, "x", size.height, ", ", reason),
                          Cause::over_limit);
        return Picture{};
    };
    if (!holds({gl_.largest_side, gl_.largest_side}, size)) {
        return refuse(concat("more than the GPU's limit of ", gl_.largest_side, " pixels a side"));
    }
    const auto is_free = [&](const std::shared_ptr<Storage>& storage) {
        return storage.use_count() == 1 && storage->format == format;
    };
    for (const std::shared_ptr<Storage>& storage : stored_) {
        if (!is_free(storage) || !holds(storage->size, size)) continue;
        storage->idle_renders = 0;
        return {storage, size};
    }

    // With room to grow, since a layer's size changes from frame to frame.
    constexpr int step = 64;
    const auto roomy = [&](int side) { return std::min((side + step - 1) / step * step, gl_.largest_side); };
    const Size room{roomy(size.width), roomy(size.height)};
    std::erase_if(stored_, [&](const auto& storage) { return is_free(storage) && holds(room, storage->size); });
    std::shared_ptr<Storage> storage = allocate(room, format);
    if (!storage) return refuse("for which the GPU has no memory");

    // Smallest first, so that a large one is left to age when only small ones are needed.
    const auto area = [](const auto& each) { return std::int64_t{each->size.width} * each->size.height; };
    stored_.insert(std::ranges::lower_bound(stored_, area(storage), {}, area), storage);
    return {std::move(storage), size};
}

void PicturePool::age() {
    constexpr int patience = 600;
    for (const std::shared_ptr<Storage>& storage : stored_) ++storage->idle_renders;
    std::erase_if(stored_, [](const std::shared_ptr<Storage>& storage) { return storage->idle_renders > patience; });
}

std::shared_ptr<Storage> PicturePool::allocate(Size size, Enum format) const {
    Object framebuffer{gl_, gl_.gen_framebuffers, gl_.delete_framebuffers};
    gl_.bind_framebuffer(gl_draw_framebuffer, framebuffer.name());
    const bool is_sampled = format == gl_rgba8 || format == gl_rgba16ui;
    Object pixels = is_sampled ? attach_texture(size, format) : attach_renderbuffer(size, format);
    // glGetError would tell too, but would take the caller's errors from it.
    if (gl_.check_framebuffer_status(gl_draw_framebuffer) != gl_framebuffer_complete) return nullptr;
    return std::make_shared<Storage>(Storage{std::move(pixels), std::move(framebuffer), size, format});
}

Object PicturePool::attach_texture(Size size, Enum format) const {
    Object texture{gl_, gl_.gen_textures, gl_.delete_textures};
    const UploadState state{gl_, texture.name()};
    const bool fine = format == gl_rgba16ui;
    gl_.tex_image_2d(gl_texture_2d, 0, static_cast<int>(format), size.width, size.height, 0,
                     fine ? gl_rgba_integer : gl_rgba, fine ? gl_unsigned_short : gl_unsigned_byte, nullptr);
    // Or the driver would make room for mipmaps.
    gl_.tex_parameter_i(gl_texture_2d, gl_texture_min_filter, gl_nearest);
    gl_.framebuffer_texture_2d(gl_draw_framebuffer, gl_color_attachment0, gl_texture_2d, texture.name(), 0);
    return texture;
}

Object PicturePool::attach_renderbuffer(Size size, Enum format) const {
    Object renderbuffer{gl_, gl_.gen_renderbuffers, gl_.delete_renderbuffers};
    const RenderbufferState state{gl_, renderbuffer.name()};
    gl_.renderbuffer_storage(gl_renderbuffer, format, size.width, size.height);
    gl_.framebuffer_renderbuffer(gl_draw_framebuffer, gl_color_attachment0, gl_renderbuffer, renderbuffer.name());
    return renderbuffer;
}

}  // namespace kineo::detail::opengl

#include "backends/gl/pictures.hpp"

#include <algorithm>

#include "backends/gl/state.hpp"
#include "model/text.hpp"

namespace kineo::detail::opengl {
namespace {

bool holds(Size outer, Size inner) { return outer.width >= inner.width && outer.height >= inner.height; }

}  // namespace

Picture PicturePool::take(Size size, Depth depth, Diagnostics& diagnostics) {
    const auto refuse = [&](const std::string& reason) {
        diagnostics.error({}, concat("a layer needs a picture of ", size.width, "x", size.height, ", ", reason),
                          Cause::over_limit);
        return Picture{};
    };
    if (!holds({gl_.largest_side, gl_.largest_side}, size)) {
        return refuse(concat("more than the GPU's limit of ", gl_.largest_side, " pixels a side"));
    }
    const auto is_free = [&](const std::shared_ptr<Storage>& storage) {
        return storage.use_count() == 1 && storage->depth == depth;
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
    std::shared_ptr<Storage> storage = allocate(room, depth);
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

std::shared_ptr<Storage> PicturePool::allocate(Size size, Depth depth) const {
    Storage storage{{gl_, gl_.gen_textures, gl_.delete_textures},
                    {gl_, gl_.gen_framebuffers, gl_.delete_framebuffers},
                    size,
                    depth};
    const UploadState state{gl_, storage.texture.name()};
    const bool fine = depth == Depth::fine;
    gl_.tex_image_2d(gl_texture_2d, 0, fine ? gl_rgba16ui : gl_rgba8, size.width, size.height, 0,
                     fine ? gl_rgba_integer : gl_rgba, fine ? gl_unsigned_short : gl_unsigned_byte, nullptr);
    // Or the driver would make room for mipmaps.
    gl_.tex_parameter_i(gl_texture_2d, gl_texture_min_filter, gl_nearest);
    gl_.bind_framebuffer(gl_draw_framebuffer, storage.framebuffer.name());
    gl_.framebuffer_texture_2d(gl_draw_framebuffer, gl_color_attachment0, gl_texture_2d, storage.texture.name(), 0);
    // glGetError would tell too, but would take the caller's errors from it.
    if (gl_.check_framebuffer_status(gl_draw_framebuffer) != gl_framebuffer_complete) return nullptr;
    return std::make_shared<Storage>(std::move(storage));
}

}  // namespace kineo::detail::opengl

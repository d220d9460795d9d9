#include "kineo/raster/renderer.hpp"

#include "raster/compositor.hpp"

namespace kineo {

struct Renderer::Impl {
    explicit Impl(const RendererOptions& options)
        : textures{options.files, options.limits}, compositor{options, textures} {}

    detail::TextureCache textures;
    detail::Compositor compositor;
};

Renderer::Renderer(const RendererOptions& options) : impl_{std::make_unique<Impl>(options)} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::render(const DrawList& list, Canvas& canvas) {
    detail::Pixel* pixels = canvas.size().empty() ? nullptr : canvas.row(0).data();
    return impl_->compositor.draw(list, {pixels, canvas.stride(), canvas.size()});
}

void Renderer::set_texture(std::string_view path, const Image& image) { impl_->textures.set(path, image); }
void Renderer::forget_texture(std::string_view path) { impl_->textures.forget(path); }

}  // namespace kineo

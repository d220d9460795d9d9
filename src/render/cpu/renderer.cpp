#include "kineo/render/renderer.hpp"

#include <functional>

#include "render/cpu/compositor.hpp"
#include "render/errors.hpp"
#include "render/texture_cache.hpp"

namespace kineo {

using detail::CpuTexture;
using detail::moved_from;

struct Renderer::Impl {
    explicit Impl(const RendererOptions& options)
        : textures{options}, compositor{options, std::bind_front(&Impl::load, this)} {}

    detail::CachedTexture<CpuTexture> load(detail::TextureRef texture) {
        return textures.load(textures[texture], texture, [](const Image& image) { return CpuTexture{image}; });
    }

    detail::TextureCache<detail::Loaded<CpuTexture>> textures;
    detail::Compositor compositor;
};

Renderer::Renderer(const RendererOptions& options) : impl_{std::make_unique<Impl>(options)} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::render(const DrawList& list, Canvas& canvas) {
    if (!impl_) return moved_from();
    impl_->textures.release_unused(list);
    return impl_->compositor.draw(list, canvas);
}

Result<void> Renderer::preload(const Asset& asset, const Skin& skin) {
    if (!impl_) return moved_from();
    return impl_->textures.preload(asset, skin, std::bind_front(&Impl::load, impl_.get()));
}

void Renderer::set_texture(std::string_view path, const Image& image) {
    if (impl_) impl_->textures.set(path, CpuTexture{image}, &image);
}

void Renderer::set_sampling(std::string_view path, Sampling sampling) {
    if (impl_) impl_->textures.set_sampling(path, sampling);
}

void Renderer::forget_texture(std::string_view path) {
    if (impl_) impl_->textures.forget(path);
}

}  // namespace kineo

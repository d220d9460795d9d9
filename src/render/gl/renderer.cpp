#include <algorithm>
#include <functional>
#include <utility>

#include "kineo/backends/gl.hpp"
#include "model/text.hpp"
#include "render/gl/passes.hpp"
#include "render/gl/target_format.hpp"

namespace kineo::gl {

using namespace detail::opengl;

namespace {

Diagnostic no_context() { return {Severity::error, {}, "the renderer was abandoned or moved from"}; }

}  // namespace

struct Renderer::Impl {
    Impl(Api functions, const RendererOptions& chosen) : api{std::move(functions)}, options{chosen} {}

    Api api;
    const RendererOptions options;
    Device device{api};
    QuadBuffers quads{api};
    Textures textures{api, options};
};

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_{std::move(impl)} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create_with(const std::function<Function(const char*)>& loader,
                                       const RendererOptions& options) {
    Result<Api> api = Api::load(loader);
    if (!api) return api.diagnostics();
    auto impl = std::make_unique<Impl>(std::move(*api), options);
    Diagnostics diagnostics = impl->device.finish();
    return {Renderer{std::move(impl)}, std::move(diagnostics)};
}

Result<void> Renderer::render(const DrawList& list, const Viewport& viewport) {
    if (!impl_) return no_context();
    auto& [api, options, device, quads, textures] = *impl_;
    textures.cache().release_unused(list);
    const auto [width, height] = viewport.size;
    if (std::max({width, height, viewport.x, viewport.y}) > api.max_side ||
        std::min(viewport.x, viewport.y) < -api.max_side) {
        device.diagnostics().error(
            {},
            detail::concat("a viewport of ", width, "x", height, " at ", viewport.x, ", ", viewport.y,
                           " is beyond the GPU's limit of ", api.max_side, " pixels a side"),
            Cause::over_limit);
    } else if (!viewport.size.empty() && !list.commands().empty()) {
        const DrawState state{api, device.sampler()};
        const Result<Enum> copy_format = copy_format_of_target(api, state);
        device.diagnostics().add(copy_format.diagnostics());
        if (copy_format) {
            quads.upload(list);
            const Surface target = Surface::of(state.framebuffer(), *copy_format, viewport);
            draw_commands(list, target, device, quads, textures, options.limits);
        }
    }
    return device.finish();
}

Result<void> Renderer::preload(const Asset& asset, const Skin& skin) {
    if (!impl_) return no_context();
    return impl_->textures.cache().preload(asset, skin, std::bind_front(&Textures::load, &impl_->textures));
}

void Renderer::set_texture(std::string_view path, const Image& image) {
    if (impl_) impl_->textures.set(path, image);
}

void Renderer::set_texture(std::string_view path, const TextureObject& texture) {
    if (impl_) impl_->textures.set(path, texture);
}

void Renderer::set_sampling(std::string_view path, Sampling sampling) {
    if (impl_) impl_->textures.cache().set_sampling(path, sampling);
}

void Renderer::forget_texture(std::string_view path) {
    if (impl_) impl_->textures.cache().forget(path);
}

void Renderer::abandon() {
    if (impl_) impl_->api.is_lost = true;
    impl_.reset();
}

Result<TextureObject> Renderer::texture_object(const Texture& texture) {
    if (!impl_) return no_context();
    const Result<GpuTexture>& loaded = impl_->textures.load(texture).loaded;
    if (!loaded) return loaded.diagnostics();
    impl_->textures.cache().pin(texture);
    return loaded->object;
}

}  // namespace kineo::gl

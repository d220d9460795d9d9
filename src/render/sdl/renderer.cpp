#include <functional>
#include <optional>
#include <utility>

#include "draw/extent.hpp"
#include "kineo/backends/sdl.hpp"
#include "render/errors.hpp"
#include "render/pixel_space.hpp"
#include "render/sdl/cpu_fallback.hpp"
#include "render/sdl/flash_atlas.hpp"

namespace kineo::sdl {

using namespace detail::sdl;

namespace {

/// The first quad from `first` that has a colour transform, or `end`.
std::uint32_t find_colored(const DrawList& list, std::uint32_t first, std::uint32_t end) {
    const std::span<const ColorTransform> colors = list.colors();
    if (colors.empty()) return end;
    while (first < end && colors[first] == ColorTransform{}) ++first;
    return first;
}

/// Calls `on_run` for each run outside layers, and `on_layer` with the commands of each outermost layer.
void each_top_level(std::span<const Command> commands, const auto& on_run, const auto& on_layer) {
    for (std::size_t at = 0, end = 0; at < commands.size(); at = end) {
        const auto* run = std::get_if<Run>(&commands[at]);
        end = run != nullptr ? at + 1 : detail::past_layer(commands, at);
        run != nullptr ? on_run(*run) : on_layer(commands.subspan(at, end - at));
    }
}

}  // namespace

/// Sends each part of a list to plain geometry, the flash atlas or the CPU fallback.
class Renderer::Impl {
public:
    Impl(SDL_Renderer* renderer, const RendererOptions& options)
        : textures{renderer, options},
          renderer_{renderer},
          batch_{renderer},
          flashes_{renderer, batch_},
          fallback_{renderer, options, textures} {}

    Diagnostics render(const DrawList& list) {
        textures.cache().release_unused(list);
        if (renderer_ == nullptr) errors_.error({}, "the SDL_Renderer is null");
        if (renderer_ != nullptr && !list.commands().empty()) draw(list);
        return std::exchange(errors_, {});
    }

    Diagnostics preload(const Asset& asset, const Skin& skin) {
        auto& cache = textures.cache();
        if (renderer_ == nullptr || is_software(renderer_))
            return cache.preload(asset, skin, std::bind_front(&Textures::for_cpu, &textures));
        return cache.preload(asset, skin, std::bind_front(&Textures::for_gpu, &textures));
    }

    Textures textures;

private:
    void draw(const DrawList& list) {
        viewport_ = viewport_of(renderer_);
        const auto on_cpu = [&](std::span<const Command> some) { fallback_.draw({list, some}, viewport_, errors_); };
        // The software renderer rounds triangles to whole pixels and texels, never filters them, and in SDL2 has no
        // premultiplied blending.
        if (is_software(renderer_)) return on_cpu(list.commands());

        flashes_.begin(list, viewport_);
        each_top_level(list.commands(), [&](const Run& run) { add_flashes(list, run); }, [](auto) {});
        each_top_level(list.commands(), [&](const Run& run) { draw_run(list, run); }, on_cpu);
    }

    /// Nothing if SDL cannot draw the run.
    static std::optional<Material> material_of(const DrawList& list, const Run& run,
                                               const detail::CachedTexture<GpuTexture>& cached) {
        if (!cached.loaded) return std::nullopt;
        const GpuTexture& gpu = *cached.loaded;
        const std::optional<SDL_BlendMode> mode = blend_mode(gpu.handle, run.blend, gpu.alpha);
        if (!mode) return std::nullopt;
        const Material material{gpu, *mode, cached.sampling, detail::texels_per_uv(run.texture->size, gpu.size)};
        return is_on_texture(list, run, material) ? std::optional{material} : std::nullopt;
    }

    void add_flashes(const DrawList& list, const Run& run) {
        const std::uint32_t end = run.quads.end();
        std::uint32_t quad = find_colored(list, run.quads.first, end);
        const bool is_colored_mesh = list.mesh_color(run) != nullptr;
        if (quad == end && !is_colored_mesh) return;
        const std::optional<Material> material = material_of(list, run, textures.for_gpu(run));
        if (material && is_colored_mesh) flashes_.add(run, *material);
        for (; material && quad < end; quad = find_colored(list, quad + 1, end)) flashes_.add(quad, *material);
    }

    void draw_run(const DrawList& list, const Run& run) {
        const auto cached = textures.for_gpu(run);
        if (!cached.loaded) return detail::add_once(errors_, cached.loaded.diagnostics());
        const std::optional<Material> material = material_of(list, run, cached);
        if (!material) return draw_on_cpu(list, run);
        run.triangles.count > 0 ? draw_triangles(list, run, *material) : draw_quads(list, run, *material);
    }

    void draw_triangles(const DrawList& list, const Run& run, const Material& material) {
        const bool is_colored = list.mesh_color(run) != nullptr;
        if (is_colored && !flashes_.contains(run)) return draw_on_cpu(list, run);
        const bool drawn = is_colored ? flashes_.draw(run.blend)
                                      : batch_.draw_triangles(list, run.triangles, material, viewport_.scale);
        if (!drawn) detail::add_once(errors_, sdl_error("draw it", run.texture->path));
    }

    void draw_quads(const DrawList& list, const Run& run, const Material& material) {
        const std::uint32_t end = run.quads.end();
        for (std::uint32_t first = run.quads.first, next = 0; first < end; first = next) {
            bool drawn = true;
            next = find_colored(list, first, end);
            if (next > first) {
                const auto vertices = list.vertices().subspan(std::size_t{4} * first, std::size_t{4} * (next - first));
                drawn = batch_.draw(vertices, material, viewport_.scale);
            } else if (flashes_.contains(next++)) {
                drawn = flashes_.draw(run.blend);
            } else {
                // With any other blend, only a single quad can be drawn without reading the target back.
                while (run.blend == Blend::normal && next < end && list.colors()[next] != ColorTransform{} &&
                       !flashes_.contains(next)) {
                    ++next;
                }
                Run part = run;
                part.quads = {first, next - first};
                draw_on_cpu(list, part);
            }
            if (!drawn) detail::add_once(errors_, sdl_error("draw it", run.texture->path));
        }
    }

    void draw_on_cpu(const DrawList& list, const Command& command) {
        fallback_.draw({list, {&command, 1}}, viewport_, errors_);
    }

    SDL_Renderer* renderer_;
    QuadBatch batch_;
    FlashAtlas flashes_;
    CpuFallback fallback_;
    Viewport viewport_;
    Diagnostics errors_;
};

Renderer::Renderer(SDL_Renderer* renderer, const RendererOptions& options)
    : impl_{std::make_unique<Impl>(renderer, options)} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::render(const DrawList& list) {
    if (!impl_) return detail::moved_from();
    return impl_->render(list);
}

Result<void> Renderer::preload(const Asset& asset, const Skin& skin) {
    if (!impl_) return detail::moved_from();
    return impl_->preload(asset, skin);
}

void Renderer::set_texture(std::string_view path, const Image& image) {
    if (impl_) impl_->textures.set(path, image);
}

void Renderer::set_texture(std::string_view path, SDL_Texture* texture) {
    if (impl_) impl_->textures.set(path, texture);
}

void Renderer::set_sampling(std::string_view path, Sampling sampling) {
    if (impl_) impl_->textures.cache().set_sampling(path, sampling);
}

void Renderer::forget_texture(std::string_view path) {
    if (impl_) impl_->textures.cache().forget(path);
}

}  // namespace kineo::sdl

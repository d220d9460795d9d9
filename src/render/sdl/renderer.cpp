#include <optional>
#include <utility>

#include "draw/extent.hpp"
#include "kineo/backends/sdl.hpp"
#include "render/sdl/patcher.hpp"
#include "render/sdl/quad_batch.hpp"

namespace kineo::sdl {

using namespace detail::sdl;

namespace {

bool fits_in_vertices(const DrawList& list, std::uint32_t quad) {
    return list.colors().empty() || list.colors()[quad] == ColorTransform{};
}

/// As many of `quads`, from the first on, as can be drawn in one way.
Range first_alike(const DrawList& list, Range quads, Blend blend) {
    if (list.colors().empty()) return quads;
    const bool fits = fits_in_vertices(list, quads.first);
    // With another blend, only a lone quad can be patched in without reading the target.
    if (!fits && blend != Blend::normal) return {quads.first, 1};
    std::uint32_t count = 1;
    while (count < quads.count && fits_in_vertices(list, quads.first + count) == fits) ++count;
    return {quads.first, count};
}

}  // namespace

/// Decides, command by command, what is geometry and what is a patch.
class Renderer::Impl {
public:
    Impl(SDL_Renderer* renderer, const RendererOptions& options)
        : textures{renderer, options},
          renderer_{renderer},
          sampling_{options.sampling},
          batch_{renderer, options.sampling},
          patcher_{renderer, options, textures} {}

    Diagnostics render(const DrawList& list) {
        textures.release_unused(list);
        if (renderer_ == nullptr) report_.add({Severity::error, {}, "the SDL_Renderer is null"});
        if (renderer_ != nullptr && !list.commands().empty()) draw(list);
        return std::exchange(report_, {}).diagnostics();
    }

    Textures textures;

private:
    void draw(const DrawList& list) {
        const std::span<const Command> commands = list.commands();
        viewport_ = viewport_of(renderer_);
        // Its triangles start on whole pixels and texels, are never filtered, and in SDL2 cannot be premultiplied.
        if (is_software(renderer_)) return patch(list, commands);

        for (std::size_t at = 0; at < commands.size();) {
            if (const auto* run = std::get_if<Run>(&commands[at])) {
                draw_run(list, *run);
                ++at;
            } else {
                const std::size_t end = detail::past_layer(commands, at);
                patch(list, commands.subspan(at, end - at));
                at = end;
            }
        }
    }

    void draw_run(const DrawList& list, const Run& run) {
        const Result<Sheet>& loaded = textures.sheet(*run.texture);
        if (!loaded) return report_.add(loaded.diagnostics());
        const Sheet& sheet = *loaded;
        std::optional<BorrowedTexture> borrowed;
        if (sheet.is_the_games()) borrowed.emplace(renderer_, sheet.handle);
        if (sheet.handle == nullptr || !set_blend(sheet.handle, run.blend, sheet.alpha)) return patch(list, run);

        for (Range rest = run.quads; rest.count > 0;) {
            const Run part{run.texture, run.blend, first_alike(list, rest, run.blend)};
            rest = {part.quads.end(), rest.count - part.quads.count};
            if (fits_in_vertices(list, part.quads.first)) {
                if (borrowed) borrowed->set_sampling(sampling_);
                if (!batch_.draw(list, part, sheet, viewport_.scale)) report_.refused("draw it", run.texture->path);
            } else {
                patch(list, part);
            }
        }
    }

    void patch(const DrawList& list, const Command& run) { patch(list, std::span{&run, 1}); }
    void patch(const DrawList& list, std::span<const Command> commands) {
        patcher_.draw({list, commands}, viewport_, report_);
    }

    SDL_Renderer* renderer_;
    Sampling sampling_;
    QuadBatch batch_;
    Patcher patcher_;
    Viewport viewport_;
    Report report_;
};

Renderer::Renderer(SDL_Renderer* renderer, const RendererOptions& options)
    : impl_{std::make_unique<Impl>(renderer, options)} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::render(const DrawList& list) {
    if (!impl_) return Diagnostic{Severity::error, {}, "the renderer was moved from"};
    return impl_->render(list);
}

void Renderer::set_texture(std::string_view path, const Image& image) {
    if (impl_) impl_->textures.set(path, image);
}

void Renderer::set_texture(std::string_view path, SDL_Texture* texture) {
    if (impl_) impl_->textures.set(path, texture);
}

void Renderer::forget_texture(std::string_view path) {
    if (impl_) impl_->textures.forget(path);
}

}  // namespace kineo::sdl

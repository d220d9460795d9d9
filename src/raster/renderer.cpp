#include "kineo/raster/renderer.hpp"

#include <algorithm>
#include <map>

#include "kineo/image/picture.hpp"
#include "raster/compositor.hpp"

namespace kineo {
namespace {

struct Loaded {
    Canvas pixels{};
    Diagnostics failure{};
    std::shared_ptr<const Image> made_from{};  ///< A texture's own pixels, which a reload replaces.
    bool given = false;
};

}  // namespace

struct Renderer::State {
    RendererOptions options;
    std::map<std::string, Loaded, std::less<>> textures{};

    const Loaded& load(const Texture& texture);
};

Renderer::Renderer(const RendererOptions& options) : state_{new State{options}} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::render(const DrawList& list, Canvas& canvas) {
    Diagnostics diagnostics;
    std::vector<const Loaded*> reported;
    const auto lookup = [&](const Texture& texture) -> const Canvas* {
        const Loaded& loaded = state_->load(texture);
        if (!loaded.failure.has_errors()) return &loaded.pixels;
        if (std::ranges::find(reported, &loaded) == reported.end()) {
            reported.push_back(&loaded);
            diagnostics.add(loaded.failure);
        }
        return nullptr;
    };
    detail::composite(list, canvas, state_->options, lookup, diagnostics);
    return diagnostics;
}

void Renderer::set_texture(std::string_view path, const Image& image) {
    state_->textures.insert_or_assign(std::string{path}, Loaded{.pixels = Canvas{image}, .given = true});
}

void Renderer::forget_texture(std::string_view path) { state_->textures.erase(std::string{path}); }

const Loaded& Renderer::State::load(const Texture& texture) {
    const auto [entry, is_new] = textures.try_emplace(texture.path);
    Loaded& loaded = entry->second;
    if (!is_new && (loaded.given || loaded.made_from == texture.pixels)) return loaded;

    if (texture.pixels) return loaded = {.pixels = Canvas{*texture.pixels}, .made_from = texture.pixels};
    const Result<Image> image = load_picture(texture.path, *options.files, options.limits);
    return loaded = {.pixels = image ? Canvas{*image} : Canvas{}, .failure = image.diagnostics()};
}

}  // namespace kineo

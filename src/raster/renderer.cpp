#include "kineo/raster/renderer.hpp"

#include <algorithm>

#include "kineo/image/picture.hpp"
#include "raster/compositor.hpp"

namespace kineo {

Result<void> Renderer::render(const DrawList& list, Canvas& canvas) {
    Diagnostics diagnostics;
    std::vector<const Loaded*> reported;
    const auto lookup = [&](const Texture& texture) -> const Canvas* {
        const Loaded& loaded = load(texture);
        if (!loaded.failure.has_errors()) return &loaded.pixels;
        if (std::ranges::find(reported, &loaded) == reported.end()) {
            reported.push_back(&loaded);
            diagnostics.add(loaded.failure);
        }
        return nullptr;
    };
    detail::composite(list, canvas, options_, lookup, diagnostics);
    return diagnostics;
}

void Renderer::set_texture(std::string_view path, const Image& image) {
    textures_.insert_or_assign(std::string{path}, Loaded{.pixels = Canvas{image}, .given = true});
}

void Renderer::forget_texture(std::string_view path) { textures_.erase(std::string{path}); }

const Renderer::Loaded& Renderer::load(const Texture& texture) {
    const auto [entry, is_new] = textures_.try_emplace(texture.path);
    Loaded& loaded = entry->second;
    if (!is_new && (loaded.given || loaded.made_from == texture.pixels)) return loaded;

    if (texture.pixels) return loaded = {.pixels = Canvas{*texture.pixels}, .made_from = texture.pixels};
    const Result<Image> image = load_picture(texture.path, *options_.files, options_.limits);
    return loaded = {.pixels = image ? Canvas{*image} : Canvas{}, .failure = image.diagnostics()};
}

}  // namespace kineo

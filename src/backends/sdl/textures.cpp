#include "backends/sdl/textures.hpp"

#include "kineo/image/image_file.hpp"

namespace kineo::detail::sdl {
namespace {

/// For pixels that were never premultiplied.
Image unpacked(const Canvas& pixels) {
    Image image{pixels.size()};
    for (int y = 0; y < image.height(); ++y) {
        std::ranges::transform(pixels.row(y), image.row(y).begin(), [](std::uint32_t pixel) {
            const auto byte = [&](int which) { return static_cast<std::uint8_t>(pixel >> 8 * which); };
            return Color{byte(0), byte(1), byte(2), byte(3)};
        });
    }
    return image;
}

}  // namespace

const Sheet& Textures::sheet(const Texture& texture) {
    const auto [found, is_new] = entries_.try_emplace(texture.path);
    Entry& entry = found->second;
    if (!is_new && entry.source.serves(texture)) return entry.sheet;

    entry.source.made_from = texture.pixels;
    if (texture.pixels) return entry.sheet = uploaded(*texture.pixels);
    const Result<Image> image = load_image(texture.path, *options_.files, options_.limits);
    return entry.sheet = image ? uploaded(*image) : Sheet{.failure = image.diagnostics()};
}

Renderer& Textures::cpu_renderer_for(const DrawList& list, Report& report) {
    for (const Command& command : list.commands()) {
        const auto* run = std::get_if<Run>(&command);
        const auto found = run != nullptr ? entries_.find(run->texture->path) : entries_.end();
        if (found == entries_.end()) continue;
        auto& [path, entry] = *found;
        if (entry.read_back || !entry.sheet.is_the_games()) continue;

        Canvas pixels{entry.sheet.size};
        entry.read_back = read_texture(renderer_, entry.sheet.handle, pixels);
        if (!entry.read_back) report.refused("read the game's texture back", path);
        cpu_.set_texture(path, entry.sheet.alpha == Alpha::straight ? unpacked(pixels) : pixels.image());
    }
    return cpu_;
}

void Textures::set(std::string_view path, const Image& image) {
    entries_.insert_or_assign(std::string{path}, Entry{.sheet = uploaded(image), .source = {.is_given = true}});
    cpu_.set_texture(path, image);
}

void Textures::set(std::string_view path, SDL_Texture* texture) {
    forget(path);
    if (texture != nullptr)
        entries_.emplace(path,
                         Entry{.sheet = {texture, size_of(texture), alpha_of(texture)}, .source = {.is_given = true}});
}

void Textures::forget(std::string_view path) {
    entries_.erase(std::string{path});
    cpu_.forget_texture(path);
}

Sheet Textures::uploaded(const Image& image) const {
    OwnedTexture texture = create_texture(renderer_, image.size(), SDL_TEXTUREACCESS_STATIC, options_.sampling);
    if (!texture || !upload(texture.get(), Canvas{image})) return {};
    SDL_Texture* handle = texture.get();
    return {.handle = handle, .size = image.size(), .owned = std::move(texture)};
}

}  // namespace kineo::detail::sdl

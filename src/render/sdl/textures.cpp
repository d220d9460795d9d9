#include "render/sdl/textures.hpp"

#include "render/sdl/report.hpp"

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

const Result<Sheet>& Textures::sheet(const Texture& texture) {
    return load_once(cache_[texture].sheet, texture, options_, [&](const Image& image) { return uploaded(image); });
}

const Result<CpuTexture>& Textures::pixels(const Texture& texture) {
    Entry& entry = cache_[texture];
    if (entry.sheet && *entry.sheet && (*entry.sheet)->is_the_games() && !(entry.pixels && *entry.pixels))
        entry.pixels = read_back(**entry.sheet, texture.path);
    return load_once(entry.pixels, texture, options_, [](const Image& image) { return CpuTexture{image}; });
}

void Textures::set(std::string_view path, const Image& image) {
    cache_.set(path, {.sheet = uploaded(image), .pixels = CpuTexture{image}});
}

void Textures::set(std::string_view path, SDL_Texture* texture) {
    if (texture == nullptr) return forget(path);
    cache_.set(path, {.sheet = Sheet{texture, size_of(texture), alpha_of(texture)}});
}

Sheet Textures::uploaded(const Image& image) const {
    OwnedTexture texture = create_texture(renderer_, image.size(), SDL_TEXTUREACCESS_STATIC, options_.sampling);
    if (!texture) return {};
    const Canvas pixels{image};
    if (!upload(texture.get(), pixels)) return {};
    Sheet sheet{.handle = texture.get(), .size = image.size(), .owned = std::move(texture)};
    if (options_.sampling == Sampling::bilinear) {
        sheet.edges_x = {pixels, TexelEdges::Axis::x};
        sheet.edges_y = {pixels, TexelEdges::Axis::y};
    }
    return sheet;
}

Result<CpuTexture> Textures::read_back(const Sheet& sheet, const std::string& path) const {
    Canvas pixels{sheet.size};
    if (!read_texture(renderer_, sheet.handle, pixels)) return refusal("read the game's texture back", path);
    return CpuTexture{sheet.alpha == Alpha::straight ? unpacked(pixels) : pixels.image()};
}

}  // namespace kineo::detail::sdl

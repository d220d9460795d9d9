#include "render/sdl/textures.hpp"

#include <algorithm>
#include <utility>

namespace kineo::detail::sdl {
namespace {

/// Unlike `Canvas::image`, this does not divide by alpha.
Image to_image_unchanged(const Canvas& pixels) {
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

CachedTexture<GpuTexture> Textures::for_gpu(TextureRef ref) {
    return cache_.load(cache_[ref].gpu, ref,
                       [&](const Image& image) { return create_gpu_texture(image, cache_.sampling(ref.texture)); });
}

CachedTexture<CpuTexture> Textures::for_cpu(TextureRef ref) {
    auto& [gpu, cpu] = cache_[ref];
    if (gpu && *gpu && (*gpu)->is_borrowed() && !(cpu && *cpu)) cpu = read_back(**gpu, ref.texture.path);
    return cache_.load(cpu, ref, [](const Image& image) { return CpuTexture{image}; });
}

void Textures::set(std::string_view path, const Image& image) {
    cache_.set(path, {.gpu = create_gpu_texture(image, cache_.sampling({std::string{path}})), .cpu = CpuTexture{image}},
               &image);
}

void Textures::set(std::string_view path, SDL_Texture* texture) {
    if (texture == nullptr) {
        cache_.forget(path);
    } else {
        cache_.set(path, {.gpu = GpuTexture{texture, size_of(texture), alpha_of(texture)}});
    }
}

GpuTexture Textures::create_gpu_texture(const Image& image, Sampling sampling) const {
    OwnedTexture texture = create_texture(renderer_, image.size(), SDL_TEXTUREACCESS_STATIC, sampling);
    if (!texture) return {};
    const Canvas pixels{image};
    if (!upload(texture.get(), pixels)) return {};
    GpuTexture gpu{.handle = texture.get(), .size = image.size(), .owned = std::move(texture)};
    if (sampling == Sampling::bilinear) {
        gpu.edges_x = {pixels, TexelEdges::Axis::x};
        gpu.edges_y = {pixels, TexelEdges::Axis::y};
    }
    return gpu;
}

Result<CpuTexture> Textures::read_back(const GpuTexture& gpu, const std::string& path) const {
    Canvas pixels{gpu.size};
    if (!read_texture(renderer_, gpu.handle, pixels)) return sdl_error("read the game's texture back", path);
    return CpuTexture{gpu.alpha == Alpha::straight ? to_image_unchanged(pixels) : pixels.image()};
}

}  // namespace kineo::detail::sdl

#include "raster/textures.hpp"

#include <algorithm>

#include "kineo/image/image_file.hpp"

namespace kineo::detail {
namespace {

TextureCache::Entry entry_of(const Image& image) {
    const std::size_t stride = static_cast<std::size_t>(image.width()) + most_lanes;
    TextureCache::Entry entry{std::vector<Pixel>(stride * (image.height() + 1))};
    entry.pixels = {entry.memory.data(), stride, image.size()};
    for (int y = 0; y < image.height(); ++y) std::ranges::transform(image.row(y), entry.pixels.row(y), premultiplied);
    return entry;
}

}  // namespace

const TextureCache::Entry* TextureCache::find(const Texture& texture) const {
    const auto found = entries_.find(texture.path);
    if (found == entries_.end()) return nullptr;
    const Entry& entry = found->second;
    return entry.source.serves(texture) ? &entry : nullptr;
}

const TextureCache::Entry& TextureCache::load(const Texture& texture) {
    Entry& entry = entries_[texture.path];
    if (texture.pixels) {
        entry = entry_of(*texture.pixels);
        entry.source.made_from = texture.pixels;
        return entry;
    }
    const Result<Image> image = load_image(texture.path, *files_, limits_);
    entry = image ? entry_of(*image) : Entry{};
    entry.failure = image.diagnostics();
    return entry;
}

void TextureCache::set(std::string_view path, const Image& image) {
    entries_.insert_or_assign(std::string{path}, entry_of(image)).first->second.source.is_given = true;
}

}  // namespace kineo::detail

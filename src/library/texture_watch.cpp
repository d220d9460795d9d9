#include "library/texture_watch.hpp"

#include <utility>

#include "kineo/image/image_file.hpp"

namespace kineo::detail {

void TextureWatch::add(const Asset& asset, const LoadOptions& options) {
    for (const Texture& texture : asset.textures()) {
        const bool game_owns_it = options.texture_size && options.texture_size(texture.path);
        if (texture.pixels || texture.embedded || game_owns_it) continue;
        auto watched = textures_.find(texture.path);
        if (watched == textures_.end()) {
            const auto snapshot = FileSnapshot::of(*options.files, texture.path, options.limits.file_bytes);
            watched = textures_.emplace(texture.path, WatchedTexture{snapshot}).first;
        }
        watched->second.users.insert(&texture);
    }
}

void TextureWatch::remove(const Asset& asset) {
    for (const Texture& texture : asset.textures()) {
        const auto watched = textures_.find(texture.path);
        if (watched == textures_.end()) continue;
        watched->second.users.extract(&texture);
        if (watched->second.users.empty()) textures_.erase(watched);
    }
}

std::vector<std::string> TextureWatch::refresh(const LoadOptions& options, Diagnostics& diagnostics) {
    std::vector<std::string> changed;
    for (auto& [path, watched] : textures_) {
        if (!watched.snapshot.refresh(*options.files, path, options.limits.file_bytes)) continue;
        const Result<Image> picture = load_image(path, *options.files, options.limits);
        const std::string before = std::exchange(watched.failure, picture ? "" : to_string(picture.diagnostics()));
        if (picture) {
            changed.push_back(path);
        } else if (watched.failure != before) {
            diagnostics.add(picture.diagnostics());
        }
    }
    return changed;
}

const Texture* TextureWatch::find_broken(const Asset& asset) const {
    for (const Texture& texture : asset.textures()) {
        const auto watched = textures_.find(texture.path);
        if (watched != textures_.end() && !watched->second.failure.empty()) return &texture;
    }
    return nullptr;
}

}  // namespace kineo::detail

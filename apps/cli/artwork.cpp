#include "artwork.hpp"

#include "console.hpp"
#include "paths.hpp"

namespace kineo::cli {
namespace {

/// Empty if there is no such file.
std::filesystem::path real_path(const std::string& path) {
    std::error_code missing;
    return std::filesystem::canonical(native(path), missing);
}

}  // namespace

Artwork::Artwork(const Document& document) {
    if (const auto* asset = std::get_if<Asset>(&document.content)) add_textures(*asset);
    if (const auto* scene = std::get_if<Scene>(&document.content)) {
        std::set<const Texture*> seen;  // Many actors share an asset.
        for (const Actor& actor : scene->actors) {
            if (seen.insert(actor.asset.textures().data()).second) add_textures(actor.asset);
        }
    }
}

void Artwork::add_textures(const Asset& asset) {
    for (const Texture& texture : asset.textures()) add(texture.path);
}

void Artwork::add(const std::string& path) {
    if (const std::filesystem::path real = real_path(path); !real.empty()) files_.insert(real);
}

void Artwork::protect_from(const std::string& output) const {
    if (files_.contains(real_path(output)))
        fail(output, "this is a picture that the source uses; give the output another name");
}

}  // namespace kineo::cli

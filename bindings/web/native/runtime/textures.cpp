#include <map>

#include "capi/objects.hpp"
#include "exports.hpp"
#include "host.hpp"
#include "kineo/image/texture_image.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

std::vector<Asset> assets_of(void* owner) {
    auto* library = dynamic_cast<LibraryObject*>(find_object(owner));
    if (library == nullptr) return {object<AssetObject>(owner).asset};
    library->list_ids();
    std::vector<Asset> assets;
    for (const char* id : std::span{library->asset_ids.data(), library->asset_ids.size()})
        assets.push_back(*library->find_asset(id));
    return assets;
}

Diagnostics load_pictures(std::span<const Asset> assets) {
    Diagnostics diagnostics;
    std::map<std::string_view, std::shared_ptr<const Image>> pictures;
    for (const Asset& asset : assets) {
        for (const Texture& texture : asset.textures()) {
            if (texture.pixels) continue;
            const auto [entry, is_new] = pictures.try_emplace(texture.path);
            if (is_new) {
                // As stored: a renderer applies the texture's other settings.
                Result<Image> image = load_texture({.path = texture.path, .embedded = texture.embedded});
                diagnostics.add(image.diagnostics());
                if (image) entry->second = std::make_shared<const Image>(*std::move(image));
            }
            // An asset is otherwise immutable. Nothing has drawn this one yet, so nothing has relied on that.
            if (host_is_waiting() == 0) const_cast<Texture&>(texture).pixels = entry->second;
        }
    }
    return diagnostics;
}

}  // namespace

kineo_status kineo_web_load_pictures(void* owner) {
    return guard([&] {
        const Diagnostics diagnostics = load_pictures(assets_of(owner));
        if (auto* self = dynamic_cast<AssetObject*>(find_object(owner))) {
            for (std::size_t i = 0; i < self->textures.size(); ++i)
                self->textures[i] = DrawnTexture{&self->asset.textures()[i]}.key();
        }
        return report(diagnostics);
    });
}

#include <algorithm>
#include <bit>

#include "capi/objects.hpp"
#include "kineo/model/skeleton.hpp"

namespace kineo::capi {

AssetObject::AssetObject(Asset loaded) : asset{std::move(loaded)}, name{asset.name()}, format{asset.format()} {
    for (const Clip& clip : asset.clips()) {
        clips.push_back({clip.name.c_str(), to_seconds(clip.duration), std::bit_cast<kineo_rect>(asset.bounds(clip)),
                         clip.frames.count, clip.loop});
    }
    for (const Texture& texture : asset.textures()) textures.push_back(DrawnTexture{&texture}.key());
    if (const Skeleton* skeleton = asset.skeleton()) {
        const auto names_of = [&](const auto& items) {
            std::vector<std::string> names;
            names.reserve(items.size());
            for (const auto& item : items) names.emplace_back(skeleton->name(item));
            return names;
        };
        bones.assign(names_of(skeleton->bones));
        sets.assign(names_of(skeleton->sets));
    }
}

std::optional<DrawnTexture> AssetObject::find_texture(std::uint64_t key) {
    const auto found = std::ranges::find(textures, key);
    if (found == textures.end()) return std::nullopt;
    return DrawnTexture{&asset.textures()[static_cast<std::size_t>(found - textures.begin())]};
}

}  // namespace kineo::capi

using namespace kineo::capi;

kineo_status kineo_asset_get_info(kineo_asset asset, kineo_asset_info* info) {
    return guard([&] {
        const auto& self = object<AssetObject>(asset);
        write_sized(info, "info",
                    {0, self.asset.skeleton() != nullptr, self.name.c_str(), self.format.c_str(), self.clips.data(),
                     self.clips.size(), self.textures.data(), self.textures.size(), self.bones.data(),
                     self.bones.size(), self.sets.data(), self.sets.size()});
    });
}

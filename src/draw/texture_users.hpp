#pragma once

#include <ranges>

#include "draw/skin_data.hpp"
#include "kineo/draw/draw_list.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {

struct TextureUsers {
    /// Calls `visit(shared_ptr, textures)` for each asset and skin that `list` keeps alive, perhaps more than once.
    template <class Visit>
    static void each(const DrawList& list, Visit visit) {
        for (const Asset& asset : list.data_.assets) {
            visit(AssetData::shared(asset), asset.textures());
        }
        for (const Skin& skin : list.data_.skins) {
            const auto& data = SkinData::shared(skin);
            visit(data, data->swaps | std::views::transform(&SkinData::Swap::sized));
        }
    }
};

}  // namespace kineo::detail

#pragma once

#include <ranges>

#include "draw/skin_data.hpp"
#include "kineo/draw/draw_list.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {

/// Calls `visit(shared_ptr, textures, palette)` for what needs textures to stay loaded. The palette may be null.
struct TextureUsers {
    static void each(const Asset& asset, const auto& visit) {
        if (asset) visit(AssetData::shared(asset), asset.textures(), nullptr);
    }
    static void each(const Skin& skin, const auto& visit) {
        const auto& data = SkinData::shared(skin);
        if (!data) return;
        const auto sheets = [](const SkinData::Swap& swap) { return sheets_of(swap.sized); };
        visit(data, data->swaps | std::views::transform(sheets) | std::views::join, data->palette_or_null());
    }
    /// Each asset and skin that the list keeps alive.
    static void each(const DrawList& list, const auto& visit) {
        for (const Asset& asset : list.data_.assets) each(asset, visit);
        for (const Skin& skin : list.data_.skins) each(skin, visit);
    }
};

}  // namespace kineo::detail

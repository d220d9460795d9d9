#pragma once

#include "draw/list_writer.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {

/// What a sprite does to the colour of its parts.
struct Look {
    Color tint = white;
    Paint paint{};
};

/// Adds any frame, groups and all. `placed` goes from the clip's space to the game's. The list must keep the asset.
void write_sprite(ListWriter& writer, const AssetData& asset, const Frame& frame, const Affine& placed,
                  const Look& look);

}  // namespace kineo::detail

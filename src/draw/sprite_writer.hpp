#pragma once

#include <cmath>

#include "draw/list_writer.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {

/// What a sprite does to the colour of its parts.
struct Look {
    Color tint = white;
    Paint paint{};
    const Properties* properties = nullptr;  ///< For their alpha and effects.
    std::uint32_t seed = 0;
    bool isolated = false;
};

/// `tint`, faded by an alpha that may be anything.
[[nodiscard]] inline Color faded(Color tint, float alpha) {
    if (!(alpha >= 1))
        tint.a = static_cast<std::uint8_t>(alpha > 0 ? std::lround(alpha * static_cast<float>(tint.a)) : 0);
    return tint;
}

/// Adds any pose. `placed` goes from the sprite's own space to the game's. The list must keep the asset.
void write_sprite(ListWriter& writer, const Pose& pose, const Affine& placed, Look look, const Layout& layout,
                  const Skin& skin);

}  // namespace kineo::detail

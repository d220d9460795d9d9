#pragma once

#include <memory>

#include "kineo/model/frame.hpp"

namespace kineo::detail {

/// Where a renderer got the pixels that it keeps for a path.
struct TextureSource {
    bool is_given = false;                     ///< By `set_texture`.
    std::shared_ptr<const Image> made_from{};  ///< A texture's own pixels, which a reload replaces.

    /// Whether what is kept will do for this texture of that path.
    [[nodiscard]] bool serves(const Texture& texture) const { return is_given || made_from == texture.pixels; }
};

}  // namespace kineo::detail

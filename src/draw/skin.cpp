#include "kineo/draw/skin.hpp"

namespace kineo {

Skin Skin::with(const Texture& original, Texture replacement) const {
    Swaps swaps = swaps_ ? *swaps_ : Swaps{};
    std::erase_if(swaps, [&](const auto& swap) { return swap.first == original.path; });
    replacement.size = original.size;
    swaps.emplace_back(original.path, std::move(replacement));
    Skin skin;
    skin.swaps_ = std::make_shared<const Swaps>(std::move(swaps));
    return skin;
}

const Texture& Skin::operator[](const Texture& texture) const {
    if (!swaps_) return texture;
    for (const auto& [path, replacement] : *swaps_) {
        if (path == texture.path) return replacement;
    }
    return texture;  // NOLINT(bugprone-return-const-ref-from-parameter): textures live in assets.
}

}  // namespace kineo

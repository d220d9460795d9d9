#include "kineo/draw/skin.hpp"

#include <span>

namespace kineo {

Skin Skin::with(const Texture& original, Texture replacement) const {
    Swaps swaps = swaps_ ? *swaps_ : Swaps{};
    std::erase_if(swaps, [&](const Swap& swap) { return swap.path == original.path; });
    Texture unsized{replacement.path, {}, replacement.pixels};
    if (replacement.size.empty()) replacement.size = original.size.empty() ? Size{1, 1} : original.size;
    swaps.push_back({original.path, std::move(replacement), std::move(unsized)});
    Skin skin;
    skin.swaps_ = std::make_shared<const Swaps>(std::move(swaps));
    return skin;
}

const Texture& Skin::operator[](const Texture& texture) const {
    const Texture* drawn = &texture;
    for (const Swap& swap : swaps_ ? std::span{*swaps_} : std::span<const Swap>{}) {
        if (swap.path == texture.path) drawn = texture.size.empty() ? &swap.unsized : &swap.sized;
    }
    return *drawn;
}

}  // namespace kineo

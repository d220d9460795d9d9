#include "kineo/draw/skin.hpp"

#include "draw/skin_data.hpp"

namespace kineo {

Skin Skin::with(const Texture& original, Texture replacement) const {
    using detail::SkinData;
    auto data = std::make_shared<SkinData>(data_ ? *data_ : SkinData{});
    const std::uint64_t path_hash = detail::text_hash(original.path);
    std::erase_if(data->swaps, [&](const SkinData::Swap& swap) { return swap.path_hash == path_hash; });
    Texture unsized{replacement.path, {}, replacement.pixels};
    if (replacement.size.empty()) replacement.size = original.size.empty() ? Size{1, 1} : original.size;
    data->swaps.push_back({path_hash, std::move(replacement), std::move(unsized)});
    for (SkinData::Swap& swap : data->swaps) {
        swap.prepared_sized = detail::PreparedTexture::of(swap.sized);
        swap.prepared_unsized = detail::PreparedTexture::of(swap.unsized);
    }
    Skin skin;
    skin.data_ = std::move(data);
    return skin;
}

const Texture& Skin::operator[](const Texture& texture) const {
    return *detail::skinned(detail::PreparedTexture::of(texture), *this).texture;
}

}  // namespace kineo

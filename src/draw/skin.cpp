#include "kineo/draw/skin.hpp"

#include "draw/skin_data.hpp"

namespace kineo {

using detail::SkinData;

Skin SkinData::make_skin(SkinData data) {
    auto shared = std::make_shared<SkinData>(std::move(data));
    for (Swap& swap : shared->swaps) {
        swap.prepared_sized = PreparedTexture::of(swap.sized);
        swap.prepared_unsized = PreparedTexture::of(swap.unsized);
    }
    Skin skin;
    skin.data_ = std::move(shared);
    return skin;
}

Skin Skin::with(const Texture& original, Texture replacement) const {
    SkinData data = data_ ? *data_ : SkinData{};
    const std::uint64_t path_hash = detail::text_hash(original.path);
    std::erase_if(data.swaps, [&](const SkinData::Swap& swap) { return swap.path_hash == path_hash; });
    // A copy of a premultiplied picture may have been saved either way.
    if (original.premultiplied != Premultiplied::no && replacement.premultiplied == Premultiplied::no)
        replacement.premultiplied = Premultiplied::detect;
    Texture unsized = replacement;
    unsized.size = {};
    if (replacement.size.empty()) replacement.size = original.size.empty() ? Size{1, 1} : original.size;
    data.swaps.push_back({path_hash, std::move(replacement), std::move(unsized)});
    return SkinData::make_skin(std::move(data));
}

Skin Skin::with(Palette palette) const {
    SkinData data = data_ ? *data_ : SkinData{};
    data.palette = std::move(palette);
    return SkinData::make_skin(std::move(data));
}

const Texture& Skin::operator[](const Texture& texture) const {
    return *detail::skinned(detail::PreparedTexture::of(texture), *this).texture;
}

}  // namespace kineo

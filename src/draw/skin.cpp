#include "kineo/draw/skin.hpp"

#include "draw/skin_data.hpp"

namespace kineo {

using detail::SkinData;

Skin SkinData::make_skin(SkinData data) {
    auto shared = std::make_shared<SkinData>(std::move(data));
    for (Swap& swap : shared->swaps) {
        swap.prepared_sized = PreparedTexture::of(swap.sized);
        swap.prepared_unsized = PreparedTexture::of(swap.unsized);
        swap.prepared_sheets.clear();
        if (!swap.sized.packed) continue;
        for (const Texture& sheet : swap.sized.packed->sheets)
            swap.prepared_sheets.push_back(PreparedTexture::of(sheet));
    }
    Skin skin;
    skin.data_ = std::move(shared);
    return skin;
}

Skin Skin::with(const Texture& original, Texture replacement) const {
    SkinData data = data_ ? *data_ : SkinData{};
    const std::uint64_t path_hash = detail::PreparedTexture::of(original).path_hash;
    std::erase_if(data.swaps, [&](const SkinData::Swap& swap) { return swap.path_hash == path_hash; });
    // A copy of a premultiplied picture may have been saved either way.
    const Premultiplied authored = original.source ? original.source->premultiplied : original.premultiplied;
    if (authored != Premultiplied::no && replacement.premultiplied == Premultiplied::no && !replacement.packed)
        replacement.premultiplied = Premultiplied::detect;
    if (!replacement.sampling && !replacement.packed) replacement.sampling = original.sampling;
    Texture unsized = replacement;
    unsized.size = {};
    const Size size = detail::authored_size(original);
    if (replacement.size.empty()) replacement.size = size.empty() ? Size{1, 1} : size;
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

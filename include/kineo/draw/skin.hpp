#pragma once

#include <memory>
#include <utility>

#include "kineo/draw/palette.hpp"
#include "kineo/model/frame.hpp"

namespace kineo {

namespace detail {
struct SkinData;
}

/// Textures or colours to draw in place of an asset's own. The textures are laid out alike, at any resolution. An
/// immutable shared handle, which goes on working when the asset is reloaded.
class Skin {
public:
    /// Swaps nothing.
    Skin() = default;
    Skin(const Texture& original, Texture replacement) : Skin{Skin{}.with(original, std::move(replacement))} {}
    /// Recolours whatever asset it is used on.
    explicit Skin(Palette palette) : Skin{Skin{}.with(std::move(palette))} {}

    /// This skin and one more swap. The original is known by its path, or by that of its `source`, and the replacement
    /// needs no `size`. Either may be a texture of a packed asset, and then stands for the picture that it was packed
    /// from.
    [[nodiscard]] Skin with(const Texture& original, Texture replacement) const;
    /// This skin's textures with this palette, in place of any that it had.
    [[nodiscard]] Skin with(Palette palette) const;
    /// What is drawn for `texture`, before any palette. It may be itself.
    [[nodiscard]] const Texture& operator[](const Texture& texture) const;

    /// False for the default skin, which swaps nothing.
    explicit operator bool() const { return data_ != nullptr; }
    /// Whether both are handles to the same skin.
    friend bool operator==(const Skin&, const Skin&) = default;

private:
    friend struct detail::SkinData;
    std::shared_ptr<const detail::SkinData> data_;
};

}  // namespace kineo

#pragma once

#include <memory>
#include <utility>

#include "kineo/model/frame.hpp"

namespace kineo {

namespace detail {
struct SkinData;
}

/// Textures to draw in place of an asset's own. They are laid out alike, at any resolution. An immutable shared handle,
/// which goes on working when the asset is reloaded.
class Skin {
public:
    /// Swaps nothing.
    Skin() = default;
    Skin(const Texture& original, Texture replacement) : Skin{Skin{}.with(original, std::move(replacement))} {}

    /// This skin and one more swap. The original is known by its path, and the replacement needs no `size`.
    [[nodiscard]] Skin with(const Texture& original, Texture replacement) const;
    /// What is drawn for `texture`, which may be itself.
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

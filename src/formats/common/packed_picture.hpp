#pragma once

#include "kineo/model/frame.hpp"

namespace kineo::detail {

/// Where a packer put an artist's picture on a page, after stripping its margins and perhaps turning it.
struct PackedPicture {
    TextureId page{};
    Vec2 position{};        ///< The top-left of the rectangle that it covers on the page.
    Rect kept{};            ///< The part that was not stripped, in the pixels of the upright picture.
    Vec2 whole_size{};      ///< Before stripping.
    int quarter_turns = 0;  ///< From 0 to 3, counter-clockwise.

    /// From the pixels of the whole, upright picture to those of the page.
    [[nodiscard]] constexpr Affine to_page() const {
        const auto [x, y] = position;
        switch (quarter_turns) {
            case 1: return {0, -1, 1, 0, x - kept.y, y + kept.right()};
            case 2: return {-1, 0, 0, -1, x + kept.right(), y + kept.bottom()};
            case 3: return {0, 1, -1, 0, x + kept.bottom(), y - kept.x};
            default: return Affine::translation({x - kept.x, y - kept.y});
        }
    }

    /// To the pixels of the page, from fractions of the whole picture or of the kept part.
    [[nodiscard]] constexpr Affine whole_to_page() const { return to_page() * Affine::scaling(whole_size); }
    [[nodiscard]] constexpr Affine kept_to_page() const {
        return to_page() * Affine{kept.width, 0, 0, kept.height, kept.x, kept.y};
    }

    /// The rectangle that it covers on the page.
    [[nodiscard]] Rect on_page() const { return bounds(to_page() * kept); }

    /// The kept part, when the whole picture is stretched to `size` and centred on the origin.
    [[nodiscard]] constexpr Rect centered(Vec2 size) const {
        const Vec2 scale{whole_size.x > 0 ? size.x / whole_size.x : 0, whole_size.y > 0 ? size.y / whole_size.y : 0};
        return {kept.x * scale.x - size.x / 2, kept.y * scale.y - size.y / 2, kept.width * scale.x,
                kept.height * scale.y};
    }
};

}  // namespace kineo::detail

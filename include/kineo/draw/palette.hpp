#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "kineo/model/image.hpp"

namespace kineo {

/// Colours to draw in place of others. Give it to a `Skin`.
class Palette {
public:
    struct Swap {
        Color from{};  ///< Its alpha is ignored, so a translucent pixel is swapped too.
        Color to{};    ///< Its alpha multiplies the pixel's.
    };

    /// All swaps happen at once, so two colours can change places. Of two with the same `from`, the first is used.
    explicit Palette(std::span<const Swap> swaps);
    Palette(std::initializer_list<Swap> swaps) : Palette{std::span{swaps.begin(), swaps.size()}} {}

    void apply_to(Image& image) const;
    [[nodiscard]] std::span<const Swap> swaps() const { return swaps_; }
    /// A hash of the swaps, to keep recoloured textures by. Never 0.
    [[nodiscard]] std::uint64_t id() const { return id_; }

private:
    std::vector<Swap> swaps_;  ///< Sorted by `from`.
    std::uint64_t id_ = 0;
};

}  // namespace kineo

#include "kineo/draw/palette.hpp"

#include <algorithm>

#include "draw/colors.hpp"
#include "model/fingerprint.hpp"

namespace kineo {
namespace {

int rgb_of(Color color) { return color.r << 16 | color.g << 8 | color.b; }
int swapped_rgb(const Palette::Swap& swap) { return rgb_of(swap.from); }

}  // namespace

Palette::Palette(std::span<const Swap> swaps) {
    for (const Swap& swap : swaps)
        swaps_.insert(std::ranges::upper_bound(swaps_, swapped_rgb(swap), {}, swapped_rgb), swap);
    detail::Fingerprint hash;
    for (const Swap& swap : swaps_) hash.add(swap);
    id_ = std::max<std::uint64_t>(hash.value(), 1);
}

void Palette::apply_to(Image& image) const {
    for (Color& pixel : image.pixels()) {
        const auto swap = std::ranges::lower_bound(swaps_, rgb_of(pixel), {}, swapped_rgb);
        if (swap != swaps_.end() && swapped_rgb(*swap) == rgb_of(pixel))
            pixel = detail::modulate(swap->to, {255, 255, 255, pixel.a});
    }
}

}  // namespace kineo

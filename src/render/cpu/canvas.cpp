#include "kineo/render/canvas.hpp"

#include <algorithm>

#include "render/cpu/pixel.hpp"

namespace kineo {
namespace {

Color straight(detail::Pixel pixel) {
    const detail::Pixel alpha = detail::channel(pixel, 3);
    if (alpha == 0) return transparent;
    const auto divided = [&](int which) {
        const detail::Pixel value = detail::channel(pixel, which);
        return static_cast<std::uint8_t>(alpha == 255 ? value : std::min((value * 255 + alpha / 2) / alpha, 255U));
    };
    return {divided(0), divided(1), divided(2), static_cast<std::uint8_t>(alpha)};
}

}  // namespace

Canvas::Canvas(Size size, Color background)
    : size_{size.empty() ? Size{} : size}, pixels_(stride() * size_.height, detail::premultiplied(background)) {}

Canvas::Canvas(const Image& background) : Canvas{background.size()} {
    for (int y = 0; y < size_.height; ++y)
        std::ranges::transform(background.row(y), row(y).begin(), detail::premultiplied);
}

void Canvas::clear(Color background) { std::ranges::fill(pixels_, detail::premultiplied(background)); }

Image Canvas::image() const {
    Image image{size_};
    for (int y = 0; y < size_.height; ++y) std::ranges::transform(row(y), image.row(y).begin(), straight);
    return image;
}

}  // namespace kineo

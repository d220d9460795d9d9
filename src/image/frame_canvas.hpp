#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "image/pixel_box.hpp"
#include "kineo/model/image.hpp"

namespace kineo::detail {

/// What happens to a frame's box before the next frame is drawn. The values are those of an APNG.
enum class Disposal : std::uint8_t { keep, clear, restore };

[[nodiscard]] inline Color blended_over(Color under, Color over) {
    if (over.a == 255) return over;
    if (over.a == 0) return under;
    const int over_weight = over.a * 255;
    const int under_weight = (255 - over.a) * under.a;
    const int sum = over_weight + under_weight;
    const auto mix = [&](int below, int above) {
        return static_cast<std::uint8_t>((below * under_weight + above * over_weight + sum / 2) / sum);
    };
    return {mix(under.r, over.r), mix(under.g, over.g), mix(under.b, over.b),
            static_cast<std::uint8_t>((sum + 127) / 255)};
}

/// The picture on which the frames of an animation are drawn, one over another.
class FrameCanvas {
public:
    explicit FrameCanvas(Size size) : image{size} {}

    /// Disposes of the frame before. Returns the part of `box` that is on the canvas.
    PixelBox start_frame(const PixelBox& box, Disposal disposal) {
        if (disposal_ == Disposal::restore) image = std::move(before_);
        if (disposal_ == Disposal::clear) {
            for (int y = box_.top; y < box_.bottom; ++y)
                std::ranges::fill(image.row(y).subspan(box_.left, box_.width()), transparent);
        }
        const auto [width, height] = image.size();
        box_ = {std::min(box.left, width), std::min(box.top, height), std::min(box.right, width),
                std::min(box.bottom, height)};
        disposal_ = disposal;
        if (disposal == Disposal::restore) before_ = image;
        return box_;
    }

    /// Starts a frame whose `box` is all on the canvas, and fills that with `piece`.
    void draw_frame(const Image& piece, const PixelBox& box, Disposal disposal, bool blends) {
        start_frame(box, disposal);
        for (int y = 0; y < box.height(); ++y) {
            for (int x = 0; x < box.width(); ++x) {
                Color& pixel = image.at(box.left + x, box.top + y);
                pixel = blends ? blended_over(pixel, piece.at(x, y)) : piece.at(x, y);
            }
        }
    }

    Image image;

private:
    PixelBox box_{};
    Disposal disposal_ = Disposal::keep;
    Image before_;
};

}  // namespace kineo::detail

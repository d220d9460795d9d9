#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "image/pixel_box.hpp"
#include "kineo/model/image.hpp"

namespace kineo::detail {

/// What happens to a frame's box before the next frame is drawn. The values are those of an APNG.
enum class Disposal : std::uint8_t { keep, clear, restore };

/// The picture on which the frames of a GIF or an APNG are drawn, one over another.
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

    Image image;

private:
    PixelBox box_{};
    Disposal disposal_ = Disposal::keep;
    Image before_;
};

}  // namespace kineo::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "kineo/model/image.hpp"

namespace kineo {

/// The CPU renderer's render target. Pixels are premultiplied, and packed as `r | g << 8 | b << 16 | a << 24`.
class Canvas {
public:
    Canvas() = default;
    /// Filled with `background`.
    explicit Canvas(Size size, Color background = transparent);
    /// A premultiplied copy of `background`.
    explicit Canvas(const Image& background);

    Canvas(const Canvas& other) = default;
    Canvas& operator=(const Canvas& other) = default;
    /// Leaves `other` empty.
    Canvas(Canvas&& other) noexcept { *this = std::move(other); }
    Canvas& operator=(Canvas&& other) noexcept {
        size_ = std::exchange(other.size_, {});
        pixels_ = std::exchange(other.pixels_, {});
        return *this;
    }
    ~Canvas() = default;

    [[nodiscard]] Size size() const { return size_; }
    /// Pixels from the start of one row to the next: a little more than the width.
    [[nodiscard]] std::size_t stride() const { return static_cast<std::size_t>(size_.width) + padding; }
    /// The pixels of row `y`, counted from the top.
    [[nodiscard]] std::span<std::uint32_t> row(int y) { return std::span{pixels_}.subspan(y * stride(), size_.width); }
    [[nodiscard]] std::span<const std::uint32_t> row(int y) const {
        return std::span{pixels_}.subspan(y * stride(), size_.width);
    }

    /// Sets every pixel to `background`.
    void clear(Color background = transparent);
    /// Returns a copy of the pixels, with straight alpha.
    [[nodiscard]] Image image() const;

private:
    /// Lets vector code run past the end of a row.
    static constexpr std::size_t padding = 16;

    Size size_;
    std::vector<std::uint32_t> pixels_;
};

}  // namespace kineo

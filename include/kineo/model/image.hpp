#pragma once

#include <cassert>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "kineo/model/color.hpp"
#include "kineo/model/geometry.hpp"

namespace kineo {

/// Straight RGBA pixels, row by row from the top, with no gaps.
class Image {
public:
    Image() = default;
    explicit Image(Size size, Color fill = transparent)
        : size_{size.empty() ? Size{} : size}, pixels_(offset(0, size_.height), fill) {}

    Image(const Image& other) = default;
    Image& operator=(const Image& other) = default;
    /// Leaves `other` empty.
    Image(Image&& other) noexcept { *this = std::move(other); }
    Image& operator=(Image&& other) noexcept {
        size_ = std::exchange(other.size_, {});
        pixels_ = std::exchange(other.pixels_, {});
        return *this;
    }
    ~Image() = default;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }

    [[nodiscard]] std::span<Color> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Color> pixels() const { return pixels_; }
    [[nodiscard]] std::span<Color> row(int y) { return pixels().subspan(offset(0, y), offset(0, 1)); }
    [[nodiscard]] std::span<const Color> row(int y) const { return pixels().subspan(offset(0, y), offset(0, 1)); }
    [[nodiscard]] Color& at(int x, int y) { return pixels_[offset(x, y)]; }
    [[nodiscard]] Color at(int x, int y) const { return pixels_[offset(x, y)]; }

    friend bool operator==(const Image&, const Image&) = default;

private:
    [[nodiscard]] std::size_t offset(int x, int y) const {
        assert(x >= 0 && y >= 0);
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(x);
    }

    Size size_;
    std::vector<Color> pixels_;
};

}  // namespace kineo

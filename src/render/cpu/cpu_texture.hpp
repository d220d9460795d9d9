#pragma once

#include <algorithm>
#include <vector>

#include "kineo/model/image.hpp"
#include "render/cpu/pixel.hpp"

namespace kineo::detail {

/// A texture as the CPU renderer samples it: premultiplied, with one more row after the last.
class CpuTexture {
public:
    explicit CpuTexture(const Image& image) {
        const std::size_t stride = static_cast<std::size_t>(image.width()) + max_lanes;
        memory_.resize(stride * (image.height() + 1));
        bitmap_ = {memory_.data(), stride, image.size()};
        for (int y = 0; y < image.height(); ++y) std::ranges::transform(image.row(y), bitmap_.row(y), premultiplied);
    }
    CpuTexture(CpuTexture&& other) noexcept = default;
    CpuTexture& operator=(CpuTexture&& other) noexcept = default;
    ~CpuTexture() = default;

    [[nodiscard]] const Bitmap& bitmap() const { return bitmap_; }

private:
    std::vector<Pixel> memory_;
    Bitmap bitmap_;
};

}  // namespace kineo::detail

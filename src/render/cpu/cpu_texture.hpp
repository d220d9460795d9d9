#pragma once

#include <vector>

#include "kineo/model/image.hpp"
#include "render/cpu/pixel.hpp"

namespace kineo::detail {

/// A texture as the CPU renderer samples it: premultiplied, with one more row after the last.
class CpuTexture {
public:
    explicit CpuTexture(const Image& image);
    CpuTexture(CpuTexture&& other) noexcept = default;
    CpuTexture& operator=(CpuTexture&& other) noexcept = default;
    ~CpuTexture() = default;

    [[nodiscard]] const Bitmap& bitmap() const { return bitmap_; }

private:
    std::vector<Pixel> memory_;
    Bitmap bitmap_;
};

}  // namespace kineo::detail

#include "render/cpu/cpu_texture.hpp"

#include <algorithm>

namespace kineo::detail {

CpuTexture::CpuTexture(const Image& image) {
    const std::size_t stride = static_cast<std::size_t>(image.width()) + max_lanes;
    memory_.resize(stride * (image.height() + 1));
    bitmap_ = {memory_.data(), stride, image.size()};
    for (int y = 0; y < image.height(); ++y) std::ranges::transform(image.row(y), bitmap_.row(y), premultiplied);
}

}  // namespace kineo::detail

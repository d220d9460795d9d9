#include "render/cpu/float_image.hpp"

#include <algorithm>

#include "render/cpu/plane_kernels.hpp"

namespace kineo::detail {

void FloatImage::load(const Bitmap& bitmap) {
    scratch = {nullptr, bitmap.size.width, bitmap.size.height};
    // The gap keeps a pixel's channels from competing for one set of the cache.
    const std::size_t apart = pixel_count(in_whole_strips(bitmap.size)) + std::size_t{5} * strip_width;
    scratch.first = plane_memory.take((planes.size() + 1) * apart).data();
    for (Plane& plane : planes) {
        plane = scratch;
        scratch.first += apart;
    }
    each_row([&](int y) {
        split_row(bitmap.row(y), planes, y);
        // Uncleared padding would decay from layer to layer into denormals, which are slow.
        for (const Plane& plane : planes) std::fill(plane.row(y) + plane.width, plane.row(y + 1), 0.0F);
    });
}

void FloatImage::store(const Bitmap& bitmap) {
    each_row([&](int y) { join_row(planes, y, bitmap.row(y)); });
}

}  // namespace kineo::detail

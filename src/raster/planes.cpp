#include "raster/planes.hpp"

#include <algorithm>

#include "raster/pixel.hpp"

namespace kineo::detail {

void Plane::resize(Size size) {
    width = size.width;
    height = size.height;
    values.resize(static_cast<std::size_t>(width) * height);
}

void split(const Canvas& picture, Planes& planes) {
    for (Plane& plane : planes) plane.resize(picture.size());
    for (int y = 0; y < picture.size().height; ++y) {
        for (int c = 0; c < 4; ++c) {
            std::ranges::transform(picture.row(y), planes[c].row(y),
                                   [c](Pixel p) { return static_cast<float>(static_cast<int>(channel(p, c))) / 255; });
        }
    }
}

}  // namespace kineo::detail

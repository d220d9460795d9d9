#include "raster/filters.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "raster/pixel.hpp"
#include "raster/planes.hpp"

namespace kineo::detail {
namespace {

Plane transposed(const Plane& plane) {
    constexpr int band = 16;  // Rows read together, so that the writes fill whole cache lines.
    Plane turned{plane.height, plane.width};
    for (int top = 0; top < plane.height; top += band) {
        for (int x = 0; x < plane.width; ++x) {
            for (int y = top; y < std::min(top + band, plane.height); ++y) turned.row(x)[y] = plane.row(y)[x];
        }
    }
    return turned;
}

/// A running sum, so any size costs the same. Each step is across a whole row, which the compiler vectorises.
Plane box_blurred_down(const Plane& plane, float size) {
    const double radius = (size - 1.0) / 2;
    const int whole = static_cast<int>(std::min<double>(radius, plane.height));
    const double edge_weight = radius - std::floor(radius);
    const std::vector<float> clear(plane.width);
    const auto row = [&](int y) { return y >= 0 && y < plane.height ? plane.row(y) : clear.data(); };

    std::vector<double> sums(plane.width);
    for (int y = 0; y <= whole; ++y) std::transform(sums.begin(), sums.end(), row(y), sums.begin(), std::plus{});
    Plane blurred{plane.width, plane.height};
    for (int y = 0; y < plane.height; ++y) {
        const float* above = row(y - whole - 1);
        const float* leaving = row(y - whole);
        const float* entering = row(y + whole + 1);
        float* out = blurred.row(y);
        for (int x = 0; x < plane.width; ++x) {
            out[x] = static_cast<float>((sums[x] + edge_weight * (above[x] + entering[x])) / size);
            sums[x] += static_cast<double>(entering[x]) - leaving[x];
        }
    }
    return blurred;
}

Plane blurred(Plane plane, const BlurFilter& blur) {
    const auto blur_down = [&](float size) {
        for (int pass = 0; pass < blur.passes && size > 1; ++pass) plane = box_blurred_down(plane, size);
    };
    blur_down(blur.size.y);
    if (!(blur.size.x > 1)) return plane;
    plane = transposed(plane);
    blur_down(blur.size.x);
    return transposed(plane);
}

Plane moved(const Plane& plane, Vec2 offset) {
    const auto whole = [](float distance, int most) {
        return static_cast<int>(std::clamp<long long>(std::llround(distance), -most, most));
    };
    const int dx = whole(offset.x, plane.width);
    const int dy = whole(offset.y, plane.height);
    Plane result{plane.width, plane.height};
    for (int y = std::max(dy, 0); y < plane.height + std::min(dy, 0); ++y) {
        std::copy_n(plane.row(y - dy) + std::max(-dx, 0), plane.width - std::abs(dx), result.row(y) + std::max(dx, 0));
    }
    return result;
}

void apply(const BlurFilter& blur, Planes& planes) {
    for (Plane& plane : planes) plane = blurred(std::move(plane), blur);
}

void apply(const ShadowFilter& shadow, Planes& planes) {
    const Plane outline = moved(blurred(planes[3], shadow.blur), shadow.offset);
    const auto unit = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    const std::array<float, 4> color{unit(shadow.color.r), unit(shadow.color.g), unit(shadow.color.b), 1};
    for (std::size_t i = 0; i < outline.values.size(); ++i) {
        const float alpha = planes[3].values[i];
        const float spread = shadow.inner ? 1 - outline.values[i] : outline.values[i];
        const float density = unit(shadow.color.a) * std::clamp(shadow.strength * spread, 0.0F, 1.0F);
        const float around = shadow.hide_object && !shadow.knockout ? 1 : 1 - alpha;
        const float cast = density * (shadow.inner ? alpha : around);
        const float covered = shadow.inner ? density : 0;
        const float kept = shadow.knockout || shadow.hide_object ? 0 : 1 - covered;
        for (std::size_t c = 0; c < 4; ++c) planes[c].values[i] = planes[c].values[i] * kept + color[c] * cast;
    }
}

void apply(const ColorMatrixFilter& matrix, Planes& planes) {
    for (std::size_t i = 0; i < planes[3].values.size(); ++i) {
        // Premultiplied, alpha stands where the matrix has its constant 1.
        const std::array in{planes[0].values[i], planes[1].values[i], planes[2].values[i],
                            std::max(planes[3].values[i], 0.0F)};
        for (std::size_t c = 0; c < 3; ++c) {
            const auto& m = matrix.rows[c];
            planes[c].values[i] = std::clamp(m[0] * in[0] + m[1] * in[1] + m[2] * in[2] + m[3] * in[3], 0.0F, in[3]);
        }
    }
}

void join(const Planes& planes, Canvas& picture) {
    for (int y = 0; y < picture.size().height; ++y) {
        const std::span<Pixel> row = picture.row(y);
        for (std::size_t x = 0; x < row.size(); ++x) {
            const float alpha = std::clamp(planes[3].row(y)[x], 0.0F, 1.0F);
            const auto byte = [&](int c) {
                // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is several times slower.
                return static_cast<Pixel>(std::clamp(planes[c].row(y)[x], 0.0F, alpha) * 255 + 0.5F);
            };
            row[x] = pack(byte(0), byte(1), byte(2), byte(3));
        }
    }
}

}  // namespace

void apply_filters(std::span<const Filter> filters, Canvas& picture) {
    if (filters.empty()) return;
    Planes planes;
    split(picture, planes);
    for (const Filter& filter : filters) std::visit([&](const auto& kind) { apply(kind, planes); }, filter);
    join(planes, picture);
}

}  // namespace kineo::detail

#include <array>
#include <cmath>

#include "render/cpu/effects/passes.hpp"

namespace kineo::detail::effects {
namespace {

using Vec3 = std::array<double, 3>;

/// The gradient at a lattice point. The hash and the constants match the periodic Perlin noise of WebGAL's shader.
Vec3 gradient(const std::array<std::int64_t, 3>& corner) {
    constexpr std::array<std::int64_t, 3> period{480, 320, 480};
    int hash = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const int sum = hash + static_cast<int>(corner[axis] % period[axis]);
        hash = (34 * sum + 1) * sum % 289;
    }
    // A point on an octahedron, in integer fourteenths so that the test of `z` has no rounding.
    int x = hash % 7 * 2;
    int y = hash / 7 % 7 * 2 - 7;
    const int z = 7 - x - std::abs(y);
    if (z <= 0) {
        x -= 7;
        y += y < 0 ? 7 : -7;
    }
    const double factor = (1.792843 - 0.853735 * (x * x + y * y + z * z) / (14 * 14)) / 14;
    return {x * factor, y * factor, z * factor};
}

/// The coordinates must not be negative.
double noise(const Vec3& point) {
    std::array<std::int64_t, 3> cell{};
    Vec3 within{};
    Vec3 fade{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        cell[axis] = static_cast<std::int64_t>(point[axis]);
        const double f = within[axis] = point[axis] - static_cast<double>(cell[axis]);
        fade[axis] = f * f * f * (f * (f * 6 - 15) + 10);
    }
    double sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const std::array side{corner & 1, corner >> 1 & 1, corner >> 2};
        const Vec3 slope = gradient({cell[0] + side[0], cell[1] + side[1], cell[2] + side[2]});
        double height = 0;
        double weight = 1;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            height += slope[axis] * (within[axis] - side[axis]);
            weight *= side[axis] == 1 ? fade[axis] : 1 - fade[axis];
        }
        sum += weight * height;
    }
    return 2.2 * sum;
}

/// `across` is the distance across the rays, in widths of the picture.
double turbulence(double across) {
    double sum = 0;
    double frequency = 1;
    for (int octave = 0; octave < 6; ++octave) {
        sum += noise({across * frequency, across * frequency, 3.105 * frequency}) / (1 << octave);
        frequency *= 2.5;
    }
    return sum;
}

}  // namespace

void godray_film(FloatImage& image) {
    const int width = image.width();
    const int height = image.height();
    const RayTable layout{image.size()};
    const std::size_t per_pixel = layout.per_pixel;
    const auto density = static_cast<double>(per_pixel);

    // Each row reads the same table at a different offset.
    const std::span<float> table = image.table.take(layout.entries);
    image.workers.each(static_cast<int>(table.size()), work_per_ray, [&](int i) {
        table[i] = static_cast<float>(turbulence(i / density * RayTable::cos_30 / width));
    });

    image.each_row_with_buffer([&](int y, std::span<float> rays) {
        const double start = (center(0) + center(y) * RayTable::tan_30) * density;
        const float* entries = &table[static_cast<std::size_t>(start)];
        const auto fraction = static_cast<float>(start - std::floor(start));
        for (int x = 0; x < width; ++x) rays[x] = mix(entries[x * per_pixel], entries[x * per_pixel + 1], fraction);

        const float gain = 0.7F * (1 - center(y) / static_cast<float>(height));
        shade_row(image, y, [gain, ray = rays.data()](Rgba c, int x) {
            const float light = gain * std::abs(ray[x]);
            return Rgba{c.r + light, c.g + light, c.b + light, 1};
        });
    });
}

}  // namespace kineo::detail::effects

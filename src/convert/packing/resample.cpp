#include "convert/packing/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace kineo::detail {
namespace {

struct Tap {
    int at = 0;
    float weight = 0;
};

/// For each new pixel along an axis, the old ones that it is mixed from. The filter is a triangle that reaches to the
/// next pixel of whichever picture is coarser.
std::vector<std::vector<Tap>> taps_along(int from, int to) {
    const double step = static_cast<double>(from) / to;
    const double radius = std::max(step, 1.0);
    std::vector<std::vector<Tap>> all(static_cast<std::size_t>(to));
    for (int i = 0; i < to; ++i) {
        const double centre = (i + 0.5) * step - 0.5;
        float total = 0;
        for (auto at = static_cast<int>(std::ceil(centre - radius)); at < centre + radius; ++at) {
            all[i].push_back({std::clamp(at, 0, from - 1), static_cast<float>(1 - std::abs(at - centre) / radius)});
            total += all[i].back().weight;
        }
        for (Tap& tap : all[i]) tap.weight /= total;
    }
    return all;
}

Image point_sampled(const Image& image, Size size) {
    const auto nearest = [](int at, int from, int to) {
        return static_cast<int>((std::int64_t{at} * 2 + 1) * from / (std::int64_t{to} * 2));
    };
    Image result{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            result.at(x, y) = image.at(nearest(x, image.width(), size.width), nearest(y, image.height(), size.height));
    }
    return result;
}

/// Premultiplied, from 0 to 255.
struct Mix {
    std::array<float, 4> sum{};

    static Mix of(Color c, bool is_premultiplied) {
        const auto value = [](std::uint8_t byte) { return static_cast<float>(byte); };
        const float factor = is_premultiplied ? 1 : value(c.a) / 255;
        return {{value(c.r) * factor, value(c.g) * factor, value(c.b) * factor, value(c.a)}};
    }
    void add(const Mix& other, float weight) {
        for (std::size_t i = 0; i < 4; ++i) sum[i] += other.sum[i] * weight;
    }
    [[nodiscard]] Color color(bool is_premultiplied) const {
        const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(std::min(value, 255.F))); };
        const float factor = is_premultiplied || sum[3] <= 0 ? 1 : 255 / sum[3];
        return {byte(sum[0] * factor), byte(sum[1] * factor), byte(sum[2] * factor), byte(sum[3])};
    }
};

}  // namespace

Image resampled(const Image& image, Size size, Sampling sampling, bool is_premultiplied) {
    if (sampling == Sampling::nearest) return point_sampled(image, size);
    const std::vector<std::vector<Tap>> columns = taps_along(image.width(), size.width);
    const std::vector<std::vector<Tap>> rows = taps_along(image.height(), size.height);
    Image result{size};
    std::vector<Mix> row;
    for (int y = 0; y < size.height; ++y) {
        row.assign(static_cast<std::size_t>(image.width()), {});
        for (const Tap tap : rows[y]) {
            for (int x = 0; x < image.width(); ++x)
                row[x].add(Mix::of(image.at(x, tap.at), is_premultiplied), tap.weight);
        }
        for (int x = 0; x < size.width; ++x) {
            Mix mix;
            for (const Tap tap : columns[x]) mix.add(row[tap.at], tap.weight);
            result.at(x, y) = mix.color(is_premultiplied);
        }
    }
    return result;
}

}  // namespace kineo::detail

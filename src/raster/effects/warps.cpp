#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <utility>
#include <vector>

#include "raster/effects/passes.hpp"
#include "raster/effects/sampling.hpp"

namespace kineo::detail::effects {
namespace {

struct Band {
    float height = 0;  ///< As a fraction of the picture's.
    float shift = 0;   ///< -1..1.
};

/// The standard fixes what the engine returns, but not what its distributions or `std::shuffle` make of that.
std::array<Band, 5> glitch_bands(std::uint32_t seed) {
    std::mt19937 engine{seed};
    const auto uniform = [&] { return static_cast<float>(engine() >> 8) / (1 << 24); };
    std::array<Band, 5> bands;
    float rest = 1;
    for (Band& band : std::span{bands}.first<4>()) {
        band.height = std::max(std::sqrt(0.2F) * rest * uniform(), 1.0F / 64);
        rest -= band.height;
    }
    bands.back().height = rest;
    for (std::size_t i = bands.size() - 1; i > 0; --i) std::swap(bands[i], bands[engine() % (i + 1)]);
    for (Band& band : bands) band.shift = 2 * uniform() - 1;
    return bands;
}

/// Row `to` becomes what row `from` finds at `offset`. `buffer` is as long as a row.
void move_row(Plane& plane, int from, Vec2 offset, int to, std::span<float> buffer) {
    read_row(plane, from, offset, buffer);
    std::ranges::copy(buffer, plane.row(to));
}

/// A bilinear read, clamped to the edges.
std::array<float, 4> read_pixel(const Picture& picture, Vec2 at) {
    const float x = std::clamp(at.x - 0.5F, 0.0F, static_cast<float>(picture.width() - 1));
    const float y = std::clamp(at.y - 0.5F, 0.0F, static_cast<float>(picture.height() - 1));
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const int right = std::min(left + 1, picture.width() - 1);
    const int bottom = std::min(top + 1, picture.height() - 1);
    const auto along = [&](const float* row) { return mix(row[left], row[right], x - static_cast<float>(left)); };
    std::array<float, 4> pixel{};
    std::ranges::transform(picture.planes, pixel.begin(), [&](const Plane& plane) {
        return mix(along(plane.row(top)), along(plane.row(bottom)), y - static_cast<float>(top));
    });
    return pixel;
}

/// sin(πe)(1 - e²) for e in -1..1.
class Ripple {
public:
    Ripple() {
        for (std::size_t i = 0; i < table_.size(); ++i) {
            const double e = static_cast<double>(i) / steps - 1;
            table_[i] = static_cast<float>(std::sin(std::numbers::pi * e) * (1 - e * e));
        }
    }

    [[nodiscard]] float operator()(float e) const {
        const float at = (e + 1) * steps;
        const int i = static_cast<int>(at);
        return mix(table_[i], table_[i + 1], at - static_cast<float>(i));
    }

private:
    static constexpr int steps = 128;
    std::array<float, 2 * steps + 2> table_{};
};

}  // namespace

void glitch_film(Picture& picture, std::uint32_t seed) {
    const auto width = static_cast<float>(picture.width());
    std::vector<float> buffer(picture.width());
    int y = 0;
    float bottom = 0;
    for (const Band& band : glitch_bands(seed)) {
        const float shift = 100 * picture.scale * band.shift;
        // The columns whose reads stay inside the picture.
        const auto first = static_cast<int>(std::clamp(std::ceil(-shift - 0.5F), 0.0F, width));
        const auto end = static_cast<int>(std::clamp(std::ceil(width - shift - 0.5F), 0.0F, width));
        bottom += band.height * static_cast<float>(picture.height());
        for (; y < picture.height() && center(y) < bottom; ++y) {
            for (Plane& plane : picture.planes) {
                move_row(plane, y, {shift, 0}, y, buffer);
                std::fill(plane.row(y), plane.row(y) + first, 0.0F);
                std::fill(plane.row(y) + end, plane.row(y) + plane.width, 0.0F);
            }
        }
    }
}

void rgb_film(Picture& picture) {
    const float distance = 10 * picture.scale;
    std::vector<float> buffer(picture.width());
    // Green is read from below, where nothing has moved yet.
    for (int y = 0; y < picture.height(); ++y) {
        move_row(picture.planes[0], y, {-distance, 0}, y, buffer);
        move_row(picture.planes[1], y, {0, distance}, y, buffer);
    }
}

void shockwave(Picture& picture, float progress) {
    const Vec2 origin = Vec2{1280, 720} * picture.scale;  // The middle of WebGAL's stage, wherever the picture's is.
    const float radius = 500 * progress * picture.scale;
    const float half_width = 80 * picture.scale;
    const float amplitude = 37.5F * picture.scale;
    const Ripple ripple;

    // Only a ring moves, so its pixels are set aside rather than the whole picture copied.
    struct Moved {
        std::size_t index;
        std::array<float, 4> pixel;
    };
    std::vector<Moved> ring;
    std::vector<float> distances(picture.width());
    for (int y = 0; y < picture.height(); ++y) {
        const auto outwards = [&](int x) { return Vec2{center(x), center(y)} - origin; };
        for (int x = 0; x < picture.width(); ++x) {
            const Vec2 v = outwards(x);
            distances[x] = std::sqrt(v.x * v.x + v.y * v.y);
        }
        for (int x = 0; x < picture.width(); ++x) {
            const float past_crest = distances[x] - radius;
            if (std::abs(past_crest) > half_width || distances[x] == 0) continue;
            const Vec2 push = outwards(x) * (amplitude * ripple(past_crest / half_width) / distances[x]);
            ring.push_back({static_cast<std::size_t>(y) * picture.width() + x,
                            read_pixel(picture, Vec2{center(x), center(y)} + push)});
        }
    }
    for (const Moved& moved : ring) {
        for (std::size_t c = 0; c < 4; ++c) picture.planes[c].values[moved.index] = moved.pixel[c];
    }
}

void reflection_film(Picture& picture) {
    const int height = picture.height();
    std::vector<float> buffer(picture.width());
    for (int y = height / 2; y < height; ++y) {
        const int mirrored = height - 1 - y;
        const double depth = (static_cast<double>(center(y)) / height - 0.5) / 0.5001;
        const double wavelength = (30 + 70 * depth) * picture.scale;
        const double sway = 20 * depth * picture.scale * std::cos(6.28 * center(mirrored) / wavelength);
        for (Plane& plane : picture.planes) move_row(plane, mirrored, {static_cast<float>(sway), 0}, y, buffer);
    }
}

}  // namespace kineo::detail::effects

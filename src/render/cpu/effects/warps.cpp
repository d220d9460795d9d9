#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "render/cpu/effects/passes.hpp"
#include "render/cpu/effects/sampling.hpp"
#include "render/cpu/quad_setup.hpp"

namespace kineo::detail::effects {
namespace {

/// Sets row `to` to row `from`, sampled at `offset`. `buffer` is as long as a row.
void move_row(const Plane& plane, int from, Vec2 offset, int to, std::span<float> buffer) {
    read_row(plane, from, offset, buffer);
    std::ranges::copy(buffer, plane.row(to));
}

/// A bilinear read, clamped to the edges.
float read_pixel(const Plane& plane, Vec2 at) {
    const float x = std::clamp(at.x - 0.5F, 0.0F, static_cast<float>(plane.width - 1));
    const float y = std::clamp(at.y - 0.5F, 0.0F, static_cast<float>(plane.height - 1));
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const int right = std::min(left + 1, plane.width - 1);
    const int bottom = std::min(top + 1, plane.height - 1);
    const auto along = [&](const float* row) { return mix(row[left], row[right], x - static_cast<float>(left)); };
    return mix(along(plane.row(top)), along(plane.row(bottom)), y - static_cast<float>(top));
}

/// The left and right ranges of columns where a ring about x = `middle` may cross the row `down` below its centre.
std::array<Interval, 2> ring_columns(double middle, double down, double inner, double outer, int width) {
    const auto half_chord = [&](double radius) {
        return radius > std::abs(down) ? std::sqrt(radius * radius - down * down) : 0;
    };
    const double from = half_chord(inner - 1);
    const double to = half_chord(outer + 1);
    const Interval all{0, width};
    return {all.within(middle - 0.5 - to, middle - 0.5 - from), all.within(middle - 0.5 + from, middle - 0.5 + to)};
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

void glitch_film(FloatImage& image, std::uint32_t seed) {
    const auto width = static_cast<float>(image.width());
    const auto bands = glitch_bands(seed, static_cast<float>(image.height()), image.scale);
    image.each_row_with_buffer([&](int y, std::span<float> buffer) {
        const auto band = std::ranges::find_if(bands, [&](const GlitchBand& next) { return center(y) < next.bottom; });
        if (band == bands.end()) return;
        const float shift = band->shift;
        // The columns whose reads stay inside the picture.
        const auto first = static_cast<int>(std::clamp(std::ceil(-shift - 0.5F), 0.0F, width));
        const auto end = static_cast<int>(std::clamp(std::ceil(width - shift - 0.5F), 0.0F, width));
        for (const Plane& plane : image.planes) {
            move_row(plane, y, {shift, 0}, y, buffer);
            std::fill(plane.row(y), plane.row(y) + first, 0.0F);
            std::fill(plane.row(y) + end, plane.row(y) + plane.width, 0.0F);
        }
    });
}

void rgb_film(FloatImage& image) {
    const float distance = 10 * image.scale;
    image.each_row_with_buffer([&](int y, std::span<float> buffer) {
        move_row(image.planes[0], y, {-distance, 0}, y, buffer);
        read_row(image.planes[1], y, {0, distance}, image.scratch.values(y));
    });
    std::swap(image.planes[1], image.scratch);
}

void shockwave(FloatImage& image, float progress) {
    const Vec2 origin = Vec2{1280, 720} * image.scale;  // Always the centre of WebGAL's stage, not of the image.
    const float radius = 500 * progress * image.scale;
    const float half_width = 80 * image.scale;
    const float amplitude = 37.5F * image.scale;
    const Ripple ripple;

    for (Plane& plane : image.planes) {
        image.each_row([&](int y) {
            float* bent = image.scratch.row(y);
            std::ranges::copy(plane.values(y), bent);
            const float down = center(y) - origin.y;
            for (const Interval columns :
                 ring_columns(origin.x, down, radius - half_width, radius + half_width, plane.width)) {
                for (int x = columns.first; x < columns.end; ++x) {
                    const Vec2 outwards{center(x) - origin.x, down};
                    const float distance = std::sqrt(outwards.x * outwards.x + down * down);
                    const float past_crest = distance - radius;
                    if (std::abs(past_crest) > half_width || distance == 0) continue;
                    const Vec2 push = outwards * (amplitude * ripple(past_crest / half_width) / distance);
                    bent[x] = read_pixel(plane, Vec2{center(x), center(y)} + push);
                }
            }
        });
        std::swap(plane, image.scratch);
    }
}

void reflection_film(FloatImage& image) {
    const int height = image.height();
    image.each_row_with_buffer([&](int y, std::span<float> buffer) {
        if (y < height / 2) return;
        const int mirrored = height - 1 - y;
        const double depth = (static_cast<double>(center(y)) / height - 0.5) / 0.5001;
        const double wavelength = (30 + 70 * depth) * image.scale;
        const double sway = 20 * depth * image.scale * std::cos(6.28 * center(mirrored) / wavelength);
        for (const Plane& plane : image.planes) move_row(plane, mirrored, {static_cast<float>(sway), 0}, y, buffer);
    });
}

}  // namespace kineo::detail::effects

#include <array>
#include <cmath>

#include "render/cpu/effects/passes.hpp"

namespace kineo::detail::effects {
namespace {

float mean(Rgba c) { return (c.r + c.g + c.b) * (1.0F / 3); }
float length(float x, float y) { return std::sqrt(x * x + y * y); }

/// sin(a·x + b·y) at evenly spaced x, as two tables that each row mixes.
class Wave {
public:
    Wave() = default;
    /// `memory` holds two values for each x.
    Wave(double a, double b, double first_x, double step, std::span<float> memory)
        : b_{b}, sines_{memory.first(memory.size() / 2)}, cosines_{memory.last(memory.size() / 2)} {
        for (std::size_t i = 0; i < sines_.size(); ++i) {
            const double angle = a * (first_x + static_cast<double>(i) * step);
            sines_[i] = static_cast<float>(std::sin(angle));
            cosines_[i] = static_cast<float>(std::cos(angle));
        }
    }

    /// A function from the index of x to the wave.
    [[nodiscard]] auto row(double y) const {
        return [sines = sines_.data(), cosines = cosines_.data(), sine = static_cast<float>(std::sin(b_ * y)),
                cosine = static_cast<float>(std::cos(b_ * y))](int i) { return sines[i] * cosine + cosines[i] * sine; };
    }

private:
    double b_ = 0;
    std::span<float> sines_;
    std::span<float> cosines_;
};

}  // namespace

void old_film(FloatImage& image) {
    const auto width = static_cast<float>(image.width());
    const auto height = static_cast<float>(image.height());
    // A scratch thinner than a pixel is drawn one pixel wide, and fainter.
    const float scratch_radius = 0.375F * std::max(image.scale, 1.0F);
    const float scratch_gain = 1 + 0.6F * std::min(image.scale, 1.0F);
    image.each_row([&](int row) {
        shade_row(image, row, [=, y = center(row)](Rgba c, int column) {
            const float x = center(column);
            const float vignette = saturate((0.7F - length(x - width / 2, y - height / 2) / width) * (1 / 0.3F));
            const bool in_line = std::abs(x - width / 6) < scratch_radius;
            const bool in_corner = length(x / width, y / height) < 0.4F;
            const float exposure = vignette * (in_line && in_corner ? scratch_gain : 1);
            const float grey = mean(c);
            const auto toned = [&](float sepia) {
                const float overlay = grey <= 0.5F ? 2 * sepia * grey : 1 - 2 * (1 - grey) * (1 - sepia);
                return mix(grey, overlay, 0.3F) * exposure - 0.15F;
            };
            return Rgba{toned(112.0F / 255), toned(66.0F / 255), toned(20.0F / 255), c.a};
        });
    });
}

void dot_film(FloatImage& image) {
    const int samples = dot_samples(image.scale);
    const float share = 1 / static_cast<float>(samples * samples);
    const double pixel = 1.0 / image.scale;
    const double step = pixel / samples;
    const std::size_t width = image.width();

    constexpr double screen_angle = 5;
    const std::span<float> tables = image.table.take(4 * width * samples);
    std::array<std::array<Wave, 2>, max_dot_samples> screens;
    for (int i = 0; i < samples; ++i) {
        const double first_x = (i + 0.5) * step;
        const std::span<float> memory = tables.subspan(4 * width * i, 4 * width);
        screens[i] = {Wave{std::cos(screen_angle), -std::sin(screen_angle), first_x, pixel, memory.first(2 * width)},
                      Wave{std::sin(screen_angle), std::cos(screen_angle), first_x, pixel, memory.last(2 * width)}};
    }

    image.each_row_with_buffer([&](int y, std::span<float> dots) {
        const int count = image.width();
        float* tones = image.planes[0].row(y);  // Overwrites the red plane.
        const float* g = image.planes[1].row(y);
        const float* b = image.planes[2].row(y);
        for (int x = 0; x < count; ++x) tones[x] = 10 * mean({tones[x], g[x], b[x]}) - 5;
        std::ranges::fill(dots, 0.0F);
        for (int i = 0; i < samples; ++i) {
            const double sample_y = y * pixel + (i + 0.5) * step;
            for (const std::array<Wave, 2>& screen : std::span{screens}.first(samples)) {
                const auto along = screen[0].row(sample_y);
                const auto across = screen[1].row(sample_y);
                const float weight = share;  // A local copy cannot alias `dots`, so the loop vectorises.
                for (int x = 0; x < count; ++x) dots[x] += weight * saturate(tones[x] + 4 * along(x) * across(x));
            }
        }
        for (const Plane& plane : image.colors()) std::ranges::transform(dots, plane.row(y), saturate);
    });
}

void radius_alpha(FloatImage& image, float radius) {
    constexpr float aspect = 16.0F / 9;  // Always that of WebGAL's stage, not of the image.
    constexpr float feather = 0.05F;
    const auto width = static_cast<float>(image.width());
    image.each_row([&](int y) {
        const float down = center(y) / static_cast<float>(image.height()) - 0.5F;
        shade_row(image, y, [=](Rgba c, int x) {
            const float t = saturate((length((center(x) / width - 0.5F) * aspect, down) - radius) * (1 / feather));
            const float kept = 1 - t * t * (3 - 2 * t);
            return Rgba{c.r * kept, c.g * kept, c.b * kept, c.a * kept};
        });
    });
}

}  // namespace kineo::detail::effects

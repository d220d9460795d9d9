#include <cmath>
#include <vector>

#include "raster/effects/passes.hpp"

namespace kineo::detail::effects {
namespace {

float mean(Rgba c) { return (c.r + c.g + c.b) * (1.0F / 3); }
float length(float x, float y) { return std::sqrt(x * x + y * y); }

/// sin(a·x + b·y) at evenly spaced x, as two tables that each row mixes.
class Wave {
public:
    Wave(double a, double b, double first_x, double step, int count) : b_{b} {
        for (int i = 0; i < count; ++i) {
            const double angle = a * (first_x + i * step);
            sines_.push_back(static_cast<float>(std::sin(angle)));
            cosines_.push_back(static_cast<float>(std::cos(angle)));
        }
    }

    /// A function from the index of x to the wave.
    [[nodiscard]] auto row(double y) const {
        return [sines = sines_.data(), cosines = cosines_.data(), sine = static_cast<float>(std::sin(b_ * y)),
                cosine = static_cast<float>(std::cos(b_ * y))](int i) { return sines[i] * cosine + cosines[i] * sine; };
    }

private:
    double b_;
    std::vector<float> sines_;
    std::vector<float> cosines_;
};

}  // namespace

void old_film(Picture& picture) {
    const auto width = static_cast<float>(picture.width());
    const auto height = static_cast<float>(picture.height());
    // A scratch too thin for a pixel grows fainter instead.
    const float scratch_radius = 0.375F * std::max(picture.scale, 1.0F);
    const float scratch_gain = 1 + 0.6F * std::min(picture.scale, 1.0F);
    for (int row = 0; row < picture.height(); ++row) {
        shade_row(picture, row, [=, y = center(row)](Rgba c, int column) {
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
    }
}

void dot_film(Picture& picture) {
    // Reduced, the dots are too fine for one sample a pixel, which would show moiré in place of their average.
    const int samples = static_cast<int>(std::clamp(std::round(1 / picture.scale), 1.0F, 8.0F));
    const float share = 1 / static_cast<float>(samples * samples);
    const double pixel = 1.0 / picture.scale;
    const double step = pixel / samples;
    const int width = picture.width();

    constexpr double screen_angle = 5;
    std::vector<std::array<Wave, 2>> screens;
    for (int i = 0; i < samples; ++i) {
        const double first_x = (i + 0.5) * step;
        screens.push_back({Wave{std::cos(screen_angle), -std::sin(screen_angle), first_x, pixel, width},
                           Wave{std::sin(screen_angle), std::cos(screen_angle), first_x, pixel, width}});
    }

    std::vector<float> tones(width);
    std::vector<float> dots(width);
    for (int y = 0; y < picture.height(); ++y) {
        const float* r = picture.planes[0].row(y);
        const float* g = picture.planes[1].row(y);
        const float* b = picture.planes[2].row(y);
        for (int x = 0; x < width; ++x) tones[x] = 10 * mean({r[x], g[x], b[x]}) - 5;
        std::ranges::fill(dots, 0.0F);
        for (int i = 0; i < samples; ++i) {
            const double sample_y = y * pixel + (i + 0.5) * step;
            for (const std::array<Wave, 2>& screen : screens) {
                const auto along = screen[0].row(sample_y);
                const auto across = screen[1].row(sample_y);
                for (int x = 0; x < width; ++x) dots[x] += share * saturate(tones[x] + 4 * along(x) * across(x));
            }
        }
        for (Plane& plane : picture.colors()) std::ranges::transform(dots, plane.row(y), saturate);
    }
}

void radius_alpha(Picture& picture, float radius) {
    constexpr float aspect = 16.0F / 9;  // The stage's, whatever the picture's is.
    constexpr float feather = 0.05F;
    const auto width = static_cast<float>(picture.width());
    for (int y = 0; y < picture.height(); ++y) {
        const float down = center(y) / static_cast<float>(picture.height()) - 0.5F;
        shade_row(picture, y, [=](Rgba c, int x) {
            const float t = saturate((length((center(x) / width - 0.5F) * aspect, down) - radius) * (1 / feather));
            const float kept = 1 - t * t * (3 - 2 * t);
            return Rgba{c.r * kept, c.g * kept, c.b * kept, c.a * kept};
        });
    }
}

}  // namespace kineo::detail::effects

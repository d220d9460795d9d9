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

void old_film(Picture& picture) {
    const auto width = static_cast<float>(picture.width());
    const auto height = static_cast<float>(picture.height());
    // A scratch too thin for a pixel grows fainter instead.
    const float scratch_radius = 0.375F * std::max(picture.scale, 1.0F);
    const float scratch_gain = 1 + 0.6F * std::min(picture.scale, 1.0F);
    picture.each_row([&](int row) {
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
    });
}

void dot_film(Picture& picture) {
    const int samples = dot_samples(picture.scale);
    const float share = 1 / static_cast<float>(samples * samples);
    const double pixel = 1.0 / picture.scale;
    const double step = pixel / samples;
    const std::size_t width = picture.width();

    constexpr double screen_angle = 5;
    const std::span<float> tables = picture.table.take(4 * width * samples);
    std::array<std::array<Wave, 2>, most_dot_samples> screens;
    for (int i = 0; i < samples; ++i) {
        const double first_x = (i + 0.5) * step;
        const std::span<float> memory = tables.subspan(4 * width * i, 4 * width);
        screens[i] = {Wave{std::cos(screen_angle), -std::sin(screen_angle), first_x, pixel, memory.first(2 * width)},
                      Wave{std::sin(screen_angle), std::cos(screen_angle), first_x, pixel, memory.last(2 * width)}};
    }

    picture.each_row_with_buffer([&](int y, std::span<float> dots) {
        const int count = picture.width();
        float* tones = picture.planes[0].row(y);  // In place of the red.
        const float* g = picture.planes[1].row(y);
        const float* b = picture.planes[2].row(y);
        for (int x = 0; x < count; ++x) tones[x] = 10 * mean({tones[x], g[x], b[x]}) - 5;
        std::ranges::fill(dots, 0.0F);
        for (int i = 0; i < samples; ++i) {
            const double sample_y = y * pixel + (i + 0.5) * step;
            for (const std::array<Wave, 2>& screen : std::span{screens}.first(samples)) {
                const auto along = screen[0].row(sample_y);
                const auto across = screen[1].row(sample_y);
                const float weight = share;  // A copy, which no store can change.
                for (int x = 0; x < count; ++x) dots[x] += weight * saturate(tones[x] + 4 * along(x) * across(x));
            }
        }
        for (const Plane& plane : picture.colors()) std::ranges::transform(dots, plane.row(y), saturate);
    });
}

void radius_alpha(Picture& picture, float radius) {
    constexpr float aspect = 16.0F / 9;  // The stage's, whatever the picture's is.
    constexpr float feather = 0.05F;
    const auto width = static_cast<float>(picture.width());
    picture.each_row([&](int y) {
        const float down = center(y) / static_cast<float>(picture.height()) - 0.5F;
        shade_row(picture, y, [=](Rgba c, int x) {
            const float t = saturate((length((center(x) / width - 0.5F) * aspect, down) - radius) * (1 / feather));
            const float kept = 1 - t * t * (3 - 2 * t);
            return Rgba{c.r * kept, c.g * kept, c.b * kept, c.a * kept};
        });
    });
}

}  // namespace kineo::detail::effects

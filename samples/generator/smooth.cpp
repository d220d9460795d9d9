#include "smooth.hpp"

#include <algorithm>
#include <cmath>

namespace samples {
namespace {

constexpr int reach = 64;
constexpr float line_width = 0.7F;

/// Whole units that hold the shape, its outline and a clear rim.
kineo::Rect extent(const Sdf& shape) {
    kineo::Rect all;
    for (int y = -reach; y < reach; ++y) {
        for (int x = -reach; x < reach; ++x) {
            const kineo::Rect cell{static_cast<float>(x), static_cast<float>(y), 1, 1};
            if (shape({cell.x + 0.5F, cell.y + 0.5F}) < line_width + 1) all = unite(all, cell);
        }
    }
    return all;
}

Drawing sample(const Sdf& shape, const std::function<Color(Vec2)>& color_at) {
    const kineo::Rect area = extent(shape);
    kineo::Image image{{static_cast<int>(area.width * smooth_scale), static_cast<int>(area.height * smooth_scale)}};
    const Vec2 origin = Vec2{-area.x, -area.y} * smooth_scale;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Vec2 center{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            image.at(x, y) = color_at((center - origin) * (1 / smooth_scale));
        }
    }
    return {std::move(image), origin};
}

Color faded(Color color, float opacity) { return mix({color.r, color.g, color.b, 0}, color, opacity); }

}  // namespace

Color mix(Color a, Color b, float t) {
    const auto channel = [t](float from, float to) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, std::clamp(t, 0.F, 1.F))));
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

float coverage(float distance) { return std::clamp(0.5F - distance, 0.F, 1.F); }

Drawing paint_smooth(const Piece& piece, const Sdf& outlined) {
    return sample(piece.shape, [&](Vec2 p) {
        const float lit = coverage(piece.shape(p - to_light * piece.roundness) * 2);
        const float rim = 1 - coverage(piece.shape(p + to_light * 0.9F) * 2);
        const auto tone = [=](const Ramp& ramp) { return mix(ramp.shadow, mix(ramp.base, ramp.light, rim), lit); };

        Color color = tone(piece.ramp);
        for (const Marking& marking : piece.markings) {
            color = mix(color, tone(marking.ramp), coverage(marking.area(p) * smooth_scale));
        }

        const float distance = piece.shape(p) * smooth_scale;
        const float line = coverage(outlined(p) * smooth_scale);
        color = mix(color, piece.outline, line * (1 - coverage(distance)));
        return faded(color, coverage(distance - line * line_width * smooth_scale));
    });
}

Drawing paint_soft(const Sdf& shape, Color color, float softness) {
    return sample(shape, [&](Vec2 p) { return faded(color, -shape(p) / softness); });
}

}  // namespace samples

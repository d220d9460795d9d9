#include <algorithm>
#include <array>
#include <cmath>

#include "smooth.hpp"

namespace samples {
namespace {

constexpr float waterline = 470;
constexpr Vec2 sun{720, 318};
constexpr Color sunlight = rgb(0xFFE2A0);

/// A repeatable pseudo-random number in 0..1 for each whole `cell` and `seed`.
float hash01(float cell, std::uint32_t seed) {
    std::uint32_t bits = static_cast<std::uint32_t>(static_cast<int>(cell)) * 0x9E3779B1U + seed * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return static_cast<float>(bits >> 8) / (1 << 24);
}

/// A jagged line between 0 and about 1, with a peak every unit or two.
float ridge_noise(float x, std::uint32_t seed) {
    float sum = 0;
    for (const float detail : {1.F, 2.3F, 5.1F, 11.7F}) {
        const float cell = std::floor(x * detail);
        sum += std::lerp(hash01(cell, seed), hash01(cell + 1, seed), x * detail - cell) * 0.6F / detail;
        ++seed;
    }
    return sum;
}

Color sky_tone(float y) {
    constexpr std::array tones{rgb(0x1E1B4B), rgb(0x45307A), rgb(0x95488C),
                               rgb(0xE8707C), rgb(0xFFA869), rgb(0xFFCF86)};
    const float at = std::clamp(y / 88, 0.F, 4.99F);
    const auto below = static_cast<std::size_t>(at);
    return mix(tones[below], tones[below + 1], at - std::floor(at));
}

float star(Vec2 p) {
    constexpr float spacing = 40;
    const Vec2 cell{std::floor(p.x / spacing), std::floor(p.y / spacing)};
    const float id = cell.x + 64 * cell.y;
    const Vec2 center = (cell + Vec2{0.1F + 0.8F * hash01(id, 1), 0.1F + 0.8F * hash01(id, 2)}) * spacing;
    const float size = hash01(id, 3) * hash01(id, 4);
    return coverage(length(p - center) - 1.7F * size) * std::min(1.F, 3 * size) * (1 - p.y / 210);
}

/// The distance to a few long streaks.
float clouds(Vec2 p) {
    const auto streak = [p](Vec2 center, float half_width, float half_height) {
        const float across = (p.x - center.x) / half_width;
        return std::abs(p.y - center.y) - half_height * (1 - across * across);
    };
    return std::min({streak({330, 190}, 220, 9), streak({250, 176}, 110, 9), streak({450, 212}, 130, 4),
                     streak({1000, 150}, 190, 7), streak({1060, 139}, 90, 8), streak({850, 268}, 170, 6),
                     streak({590, 296}, 120, 4)});
}

Color sky(Vec2 p) {
    const float from_sun = length(p - sun);
    const float halo = std::max(0.F, 1 - from_sun / 250);
    Color color = mix(sky_tone(p.y), kineo::white, star(p));
    color = mix(color, sunlight, 0.8F * halo * halo);
    color = mix(color, rgb(0xFFF8DC), coverage(from_sun - 58));
    return mix(color, sky_tone(p.y + 95), 0.85F * coverage(clouds(p)));
}

struct MountainRange {
    float foot = 0;
    float height = 0;
    float peak_spacing = 0;
    Color color{};
};

/// The colour of the sky and the mountains, with a valley at the sun and haze at the foot of each range.
Color distance(Vec2 p) {
    constexpr std::array ranges{MountainRange{405, 230, 130, rgb(0xB2588A)},
                                MountainRange{448, 190, 160, rgb(0x7C4282)},
                                MountainRange{478, 130, 190, rgb(0x4E3170)}};
    const float valley = std::min(1.F, 0.25F + std::abs(p.x - sun.x) / 520);
    Color color = sky(p);
    std::uint32_t seed = 20;
    for (const MountainRange& range : ranges) {
        const float ridge = range.foot - range.height * valley * ridge_noise(p.x / range.peak_spacing, seed);
        const Color rock = mix(range.color, rgb(0xF08C84), (p.y - range.foot + 90) / 330);
        color = mix(color, rock, coverage((ridge - p.y) * 0.8F));
        seed += 10;
    }
    return color;
}

Color lake(Vec2 p) {
    const float depth = p.y - waterline;
    const float row = std::floor(depth / 3);
    const Color mirrored = distance({p.x + (hash01(row, 5) - 0.5F) * (6 + depth * 0.4F), waterline - row * 4});
    const Color water = mix(mirrored, rgb(0x8A4C94), 0.3F);
    const float glitter =
        std::abs(p.x - sun.x - (hash01(row, 6) - 0.5F) * depth) - hash01(row, 7) * (30 + depth * 0.6F);
    return mix(water, sunlight, hash01(row, 8) * coverage(glitter / 12));
}

/// The distance to a tree with tiers of boughs.
float pine(Vec2 p, Vec2 top, float tier) {
    const float down = p.y - top.y;
    return std::max(-down, std::abs(p.x - top.x) - down * 0.15F - std::fmod(down, tier) * 0.36F);
}

float pines(Vec2 p) {
    return std::min({pine(p, {36, 190}, 40), pine(p, {126, 320}, 32), pine(p, {196, 440}, 24), pine(p, {1250, 230}, 38),
                     pine(p, {1164, 370}, 28), pine(p, {1102, 478}, 20)});
}

/// The distance to a rolling line of grass at about `level`, with blades up to `height` tall.
float grass(Vec2 p, float level, float height, std::uint32_t seed) {
    const float x = (p.x + (p.y - level) * 0.25F) / (3 + height / 5);
    const float blade = 1 - std::abs(2 * (x - std::floor(x)) - 1);
    const float tall = hash01(std::floor(x), seed);
    return (level + 9 * sine(p.x * 0.3F + level) - height * blade * tall * tall - p.y) / (1 + height / 8);
}

Color landscape(Vec2 p) {
    Color color = p.y < waterline ? distance(p) : lake(p);
    color = mix(color, rgb(0x241A42), coverage(pines(p)));
    color = mix(color, mix(rgb(0x5A4474), rgb(0x2A2450), (p.y - 570) / 130), coverage(grass(p, 584, 10, 9)));
    return mix(color, rgb(0x17132F), coverage(grass(p, 706, 34, 10)));
}

}  // namespace

kineo::Image dusk() {
    kineo::Image image{{1280, 720}};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image.at(x, y) = landscape({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
        }
    }
    return image;
}

}  // namespace samples

#include <algorithm>
#include <cmath>

#include "sheet.hpp"

namespace samples {
namespace {

constexpr float coin_radius = 12;
constexpr float thickness = 4;

Sdf star(Vec2 center, float squeeze) {
    std::vector<Vec2> corners;
    for (int i = 0; i < 10; ++i) {
        const float angle = radians(static_cast<float>(i) * 36);
        const float reach = i % 2 == 0 ? 7.4F : 3.4F;
        corners.push_back(center + Vec2{std::sin(angle) * squeeze, -std::cos(angle)} * reach);
    }
    return polygon(corners);
}

/// Turned by `degrees`: 0 is face on, and 90 edge on.
Canvas draw(float degrees) {
    const float squeeze = std::max(std::cos(radians(degrees)), 0.01F);
    const float shift = std::round(std::sin(radians(degrees)) * thickness / 2);
    const auto disc = [squeeze](Vec2 center, float size) { return ellipse(center, {size * squeeze, size}); };
    const Vec2 front{shift, 0};
    const Sdf face = disc(front, coin_radius);
    const Sdf edge = disc(-front, coin_radius) | box({-shift, -coin_radius}, {shift, coin_radius});

    Sdf milling = box({-coin_radius, -1}, {coin_radius, 0});
    for (const float y : {-10.F, -7.F, -4.F, 2.F, 5.F, 8.F})
        milling = milling | box({-coin_radius, y}, {coin_radius, y + 1});

    Piece coin{face | edge,
               gold,
               {{edge - face, shaded(gold)},
                {(edge - face) & milling, flat(degrees < 90 ? fur.shadow : gold.base)},
                {disc(front, coin_radius - 2.4F) - disc(front + Vec2{-0.7F, 1}, coin_radius - 2.8F), flat(gold.shadow)},
                {star(front + Vec2{-squeeze, 1.5F}, squeeze), flat(gold.shadow)},
                {star(front + Vec2{0, 0.5F}, squeeze), flat(gold.light)}}};
    Canvas canvas{{28, 28}, {14, 14}};
    canvas.draw(coin);
    return canvas;
}

}  // namespace

Sheet coin_sheet() {
    Clip spin{.name = "Spin"};
    spin.add(draw(0), {.milliseconds = 140});
    for (const float degrees : {28.F, 50.F, 70.F, 90.F}) spin.add(draw(degrees), {.milliseconds = 70});
    for (const int cell : {3, 2, 1}) spin.frames.push_back({.cell = cell, .milliseconds = 70, .mirrored = true});
    return {"coin", {spin}};
}

}  // namespace samples

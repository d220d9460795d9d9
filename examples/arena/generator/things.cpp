#include <cmath>

#include "art.hpp"

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a std::function owns.
namespace samples::arena {
namespace {

constexpr Ramp ruby{rgb(0x6B2632), rgb(0xB82E52), rgb(0xF04A5A), rgb(0xFF9A94)};

/// `stretch` above 1 is taller and thinner.
Canvas draw_slime(int size, float stretch) {
    const auto scale = static_cast<float>(size);
    const float half_width = 11 * scale / stretch;
    const float height = 16 * scale * stretch;
    const float belly = height * (stretch > 1.1F ? 0.42F : 0.26F);
    const Sdf dome = ellipse({0, -belly}, {half_width, height - belly}) & box({-99, -99}, {99, 1 - belly});
    Piece body{dome | ellipse({0, -belly}, {half_width, belly}), jelly, {}, 3 * scale};

    const auto mark = [&body](const Sdf& area, const Ramp& ramp) { body.markings.push_back({area, ramp}); };
    const auto dots = [&](float left, float top, float right, float bottom) {
        const Vec2 eye_line{0, std::round(-height * 0.4F)};
        return box(eye_line + Vec2{left, top} * scale, eye_line + Vec2{right, bottom} * scale);
    };
    mark(ellipse({half_width * 0.4F, -height * 0.76F}, Vec2{2.2F, 1.4F} * scale), flat(cream.light));
    for (const float x : {-4.F, 3.F}) {
        mark(dots(x, stretch < 0.8F ? -1 : -3, x + 2, 0), flat(ink));
        if (stretch >= 0.8F) mark(dots(x + 1, -3, x + 2, -2), flat(kineo::white));
    }
    mark(dots(-6, 1, -4, 2) | dots(5, 1, 7, 2), blush);
    mark(dots(-1, 1, 2, stretch > 1.1F ? 3 : 2), flat(ink));

    Canvas canvas{{32 * size, 32 * size}, Vec2{16, 28} * scale};
    canvas.draw(body, place({0, 2 * scale}));
    return canvas;
}

}  // namespace

kineo::Image slime(int size) {
    std::vector<Canvas> cells;
    for (const float stretch : {1.F, 1.07F, 1.F, 0.93F, 0.76F, 1.3F, 1.12F, 0.74F}) {
        cells.push_back(draw_slime(size, stretch));
    }
    return grid(cells, 4);
}

kineo::Image things() {
    Canvas canvas{{80, 32}, {}};
    const Affine sword = place({5, 8});
    canvas.draw({polygon({{3, -2}, {17, -2}, {21, 0}, {17, 2}, {3, 2}}), steel, {}, 1}, sword);
    canvas.draw({box({-3, -1}, {2, 1}), leather, {}, 1}, sword);
    canvas.draw({box({2, -4}, {4, 4}), gold, {}, 1}, sword);

    const Sdf heart = circle({-2.5F, -7}, 3) | circle({2.5F, -7}, 3) | polygon({{-5.4F, -6}, {5.4F, -6}, {0, 0.5F}});
    canvas.draw({heart, ruby}, place({40, 14}));
    const Sdf bow = circle({0, -10}, 3.8F) - circle({0, -10}, 1.5F);
    canvas.draw({bow | box({-1, -7}, {1, 0}) | box({0, -2}, {4, 0}) | box({0, -4}, {3, -3}), gold, {}, 1},
                place({54, 15}));
    const Sdf crown = polygon({{-7, 0}, {-9, -11}, {-4, -6}, {0, -13}, {4, -6}, {9, -11}, {7, 0}});
    canvas.draw({crown, gold, {{circle({0, -4}, 2), ruby}}}, place({70, 15}));

    constexpr Color shade{ink.r, ink.g, ink.b, 80};
    canvas.draw({ellipse({0, 0}, {9, 3}), flat(shade), {}, 0, shade}, place({12, 24}));
    canvas.draw({box({1, 1}, {11, 11}), gold, {{box({2, 2}, {10, 10}), flat(ink)}}, 1}, place({32, 16}));
    canvas.draw({box({0, 0}, {6, 6}), ruby, {}, 1}, place({49, 17}));
    return canvas.image();
}

}  // namespace samples::arena
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

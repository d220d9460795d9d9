#include <cmath>
#include <random>

#include "art.hpp"

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a std::function owns.
namespace samples::arena {
namespace {

constexpr kineo::Size room{384, 216};

constexpr Ramp grass{rgb(0x2F6B55), rgb(0x3F8858), rgb(0x4C965A), rgb(0x74B462)};
constexpr Ramp sand{rgb(0xA87C5C), rgb(0xC9A070), rgb(0xDDBB84), rgb(0xEDD39C)};
constexpr Ramp leaves{rgb(0x1B4448), rgb(0x1F5F52), rgb(0x2F8258), rgb(0x68B860)};
constexpr Ramp stone{rgb(0x352E52), rgb(0x433C66), rgb(0x4C4673), rgb(0x5C5888)};
constexpr Ramp wall{ink, rgb(0x2E2444), rgb(0x3A3057), rgb(0x4C4673)};

/// 1 on the edge of the ring that is fought in, and 0 at its centre.
float ring(int x, int y) { return length({static_cast<float>(x - 192) / 140, static_cast<float>(y - 124) / 70}); }

kineo::Image paint(const auto& color_at) {
    kineo::Image picture{room};
    for (int y = 0; y < room.height; ++y) {
        for (int x = 0; x < room.width; ++x) picture.at(x, y) = color_at(x, y);
    }
    return picture;
}

void scatter(int count, const auto& draw_at) {
    std::minstd_rand random{static_cast<unsigned>(count)};
    for (int i = 0; i < count; ++i) {
        const int x = 2 + static_cast<int>(random() % (room.width - 4));
        draw_at(x, 2 + static_cast<int>(random() % (room.height - 4)));
    }
}

Color bricks(int x, int y, kineo::Size brick, const Ramp& ramp) {
    const int row = y / brick.height;
    const int along = x + row % 2 * brick.width / 2;
    if (y % brick.height == 0 || along % brick.width == 0) return ramp.line;
    if (y % brick.height == 1) return ramp.light;
    return (along / brick.width * 7 + row * row) % 5 < 2 ? ramp.shadow : ramp.base;
}

}  // namespace

kineo::Image meadow() {
    kineo::Image picture = paint([](int x, int y) {
        const Vec2 p{static_cast<float>(x), static_cast<float>(y)};
        const float edge = ring(x, y) + 0.025F * sine(p.x * 9 + p.y * 5) + 0.02F * sine(p.y * 23 - p.x * 4);
        if (edge < 0.93F) return sand.base;
        if (edge < 0.98F) return sand.shadow;
        if (edge < 1) return grass.line;
        return edge < 1.35F ? grass.base : grass.shadow;
    });
    scatter(420, [&](int x, int y) {
        if (ring(x, y) > 1.08F) {
            picture.at(x - 1, y - 1) = picture.at(x, y) = picture.at(x + 1, y - 1) =
                x % 2 == 0 ? grass.light : grass.line;
        } else if (ring(x, y) < 0.86F && x % 2 == 0) {
            picture.at(x, y) = picture.at(x + 1, y) = y % 2 == 0 ? sand.light : sand.shadow;
        }
    });
    scatter(70, [&](int x, int y) {
        if (ring(x, y) < 1.1F) return;
        picture.at(x - 1, y) = picture.at(x + 1, y) = picture.at(x, y - 1) = picture.at(x, y + 1) =
            x % 3 == 0 ? blush.base : cream.base;
        picture.at(x, y) = gold.base;
    });
    return picture;
}

kineo::Image cave() {
    return paint([](int x, int y) {
        if (y < 40) return bricks(x, y, {20, 10}, wall);
        if (y < 44) return wall.shadow;
        const float edge = ring(x, y);
        if (std::abs(edge - 1) < 0.012F || std::abs(edge - 0.93F) < 0.007F) return teal.shadow;
        return bricks(x, y - 44, {32, 16}, edge < 1 ? stone : Ramp{wall.shadow, wall.base, stone.shadow, stone.base});
    });
}

kineo::Image tree() {
    Canvas canvas{{56, 64}, {28, 60}};
    canvas.draw({polygon({{-7, 2}, {-4, -4}, {-4, -24}, {4, -24}, {4, -4}, {7, 2}}), leather, {}, 3});
    for (const Vec2 at : {Vec2{0, -45}, {-13, -36}, {13, -36}, {-9, -26}, {10, -26}, {0, -35}}) {
        canvas.draw({ellipse(at, {13, 11}), leaves, {}, 5});
    }
    return canvas.image();
}

kineo::Image crystal() {
    std::vector<Canvas> cells;
    for (const float glint : {-99.F, -8.F, -16.F, -24.F}) {
        const Piece shard{polygon({{-3, 0}, {-5, -22}, {0, -30}, {5, -22}, {3, 0}}),
                          teal,
                          {{box({-9, glint - 2}, {9, glint + 2}), gleam}},
                          5};
        Canvas& canvas = cells.emplace_back(kineo::Size{40, 40}, Vec2{20, 36});
        canvas.draw(shard);
        canvas.draw(shard, place({-4, 0}, -28) * Affine::scaling({0.8F, 0.65F}));
        canvas.draw(shard, place({4, 0}, 32) * Affine::scaling({0.8F, 0.55F}));
        canvas.draw({ellipse({0, 0}, {9, 3}), stone});
    }
    return grid(cells, 4);
}

}  // namespace samples::arena
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

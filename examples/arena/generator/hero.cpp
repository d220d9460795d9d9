// The fox is modelled once in three dimensions, and drawn from five sides.
#include <algorithm>
#include <cmath>

#include "art.hpp"

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a std::function owns.
namespace samples::arena {
namespace {

constexpr kineo::Size cell{64, 72};
constexpr Vec2 feet{32, 48};

/// A place on the fox, from between his feet.
struct Spot {
    float ahead = 0;
    float right = 0;
    float up = 0;
};

struct Stance {
    float stride = 0;  ///< From -1 to 1: how far the right foot is ahead.
    float bob = 0;
    float lean = 0;
    float wag = 0;
    Spot hand{2, 7, 8};
    Spot blade{0.7F, 0.35F, 1};  ///< The way that the sword points.
    float trail_from = 0;        ///< The sword's trail, in degrees to the right of straight ahead.
    float trail_to = 0;
    bool wincing = false;
};

struct Action {
    std::string name{};
    double fps = 0;
    bool loop = true;
    std::vector<Stance> stances{};
};

/// A view from above and in front.
struct Heading {
    std::string name{};
    float degrees = 0;  ///< Clockwise from east.

    /// Larger is nearer.
    [[nodiscard]] float depth(Spot s) const { return s.ahead * sine(degrees) + s.right * cosine(degrees); }
    [[nodiscard]] Vec2 operator()(Spot s, float tilt = 0.4F) const {
        return {s.ahead * cosine(degrees) - s.right * sine(degrees), depth(s) * tilt - s.up};
    }
};

Vec2 rounded(Vec2 v) { return {std::round(v.x), std::round(v.y)}; }

Piece head(const Heading& see, bool wincing) {
    Piece piece{ellipse({0, 0}, {8, 6.5F}) | stroke({{see({4, 0, -2}, 0.1F), 3.5F}, {see({9.5F, 0, -2}, 0.1F), 1.6F}}),
                fur};
    const auto mark = [&piece](const Sdf& area, const Ramp& ramp) { piece.markings.push_back({area, ramp}); };
    const bool face_shows = see.degrees >= 0;
    if (see.degrees > -90)
        mark(ellipse(see({face_shows ? 6.F : 12.F, 0, -4}, 0), {face_shows ? 9.F : 4.F, 3.4F}), cream);
    for (const float side : {-1.F, 1.F}) {
        const Vec2 root = see({-1, 4.5F * side, 4}, 0.15F);
        const Vec2 tip = see({-1.5F, 6.5F * side, 12}, 0.15F);
        const Sdf cheek = stroke({{see({0, 5 * side, -1}, 0), 3}, {see({-1, 9.5F * side, -3}, 0), 0.8F}});
        piece.shape = piece.shape | stroke({{root, 3.2F}, {tip, 0.9F}}) | cheek;
        if (face_shows) mark(stroke({{root + Vec2{0, -2}, 1.2F}, {tip + Vec2{0, 3}, 0.6F}}), blush);
        mark(circle(tip, 2.2F), leather);

        const Spot eye{4.5F, 4 * side, 0};
        if (see.depth(eye) <= 0) continue;
        const Vec2 at = rounded(see(eye, 0));
        mark(wincing ? box(at + Vec2{-2, 0}, at + Vec2{2, 1}) : box(at + Vec2{-1, -2}, at + Vec2{1, 1}), flat(ink));
        if (!wincing) mark(box(at + Vec2{0, -2}, at + Vec2{1, -1}), flat(kineo::white));
    }
    const Vec2 nose = rounded(see({10, 0, -1.5F}, 0.1F));
    if (face_shows) mark(box(nose - Vec2{1, 1}, nose + Vec2{1, 1}), flat(ink));
    return piece;
}

/// A crescent that is widest where the sword now is.
Piece trail(const Heading& see, const Stance& stance) {
    const Sdf crescent = [=](Vec2 p) {
        const Vec2 ground{p.x, (p.y + 9) / 0.85F};
        const float angle = std::remainder(std::atan2(ground.y, ground.x) / radians(1) - see.degrees, 360.F);
        const float along = (angle - stance.trail_from) / (stance.trail_to - stance.trail_from);
        return along < 0 || along > 1 ? 1 : std::max(length(ground) - 29, 29 - 11 * along - length(ground));
    };
    return {crescent, gleam, {}, 2, gleam.line};
}

Canvas draw_fox(const Heading& see, const Stance& stance) {
    Canvas canvas{cell, feet};
    const Affine body = place(see({stance.lean, 0, stance.bob}));
    const float near_side = see.depth({0, 1, 0}) < 0 ? -1 : 1;

    const Vec2 tail_tip = see({-12, 2 * stance.wag - 2, 13});
    const Piece tail{stroke({{see({-3, 0, 6}), 1.5F}, {see({-8, stance.wag - 1, 8}), 3.4F}, {tail_tip, 1}}),
                     fur,
                     {{circle(tail_tip, 4), cream}}};
    const auto draw_arms = [&](bool in_front) {
        for (const Spot hand : {Spot{3 * stance.stride, -6.5F, 7}, stance.hand}) {
            if ((see.depth(hand) > -1) != in_front) continue;
            const Sdf arm = stroke({{see({0, std::copysign(4.F, hand.right), 11}), 1.5F}, {see(hand), 1.7F}});
            canvas.draw({arm, fur, {{circle(see(hand), 2), cream}}, 1}, body);
        }
    };

    if (stance.trail_from != stance.trail_to) canvas.draw(trail(see, stance));
    if (see.degrees >= 0) canvas.draw(tail, body);
    draw_arms(false);
    for (const float side : {-near_side, near_side}) {
        const float ahead = 4 * stance.stride * side;
        const Vec2 foot = see({ahead, 2.6F * side, 1.5F + std::max(0.F, -ahead / 3)});
        canvas.draw({stroke({{see({0, 2.2F * side, 6}), 1.5F}, {foot, 1.9F}}), leather, {}, 1});
    }
    Piece tunic{ellipse({0, -9.5F}, {5.2F, 5.5F}), indigo, {{box({-9, -8}, {9, -6}), leather}}};
    if (see.degrees >= 0) tunic.markings.push_back({circle(rounded(see({4, 0, 7}, 0)), 1.2F), flat(gold.base)});
    canvas.draw(tunic, body);
    draw_arms(true);
    canvas.draw({ellipse({0, -13.5F}, {6, 2.4F}), teal, {}, 1}, body);
    canvas.draw(head(see, stance.wincing), body * place(see({stance.lean / 2, 0, 21})));
    if (see.degrees < 0) canvas.draw(tail, body);
    return canvas;
}

Stance swing(float degrees, float lean, float trail_from = 0, float trail_to = 0) {
    const Spot blade{cosine(degrees), sine(degrees), 0};
    return {.stride = lean / 3,
            .lean = lean,
            .wag = -2 * blade.right,
            .hand = {8 * blade.ahead, 8 * blade.right, 9},
            .blade = blade,
            .trail_from = trail_from,
            .trail_to = trail_to};
}

std::vector<Action> actions() {
    Action walk{"walk", 12};
    for (const float phase : {30.F, 90.F, 150.F, 210.F, 270.F, 330.F}) {
        const float stride = sine(phase);
        walk.stances.push_back(
            {stride, std::abs(stride) > 0.9F ? 1.F : 0.F, 1, 2 * cosine(phase), {2 - 2 * stride, 7, 8}});
    }
    return {{"idle", 5, true, {{.wag = -1}, {}, {.bob = -1, .wag = 1}, {.bob = -1}}},
            walk,
            {"attack",
             16,
             false,
             {swing(115, -1), swing(-5, 2, 110, -5), swing(-60, 3, 60, -60), swing(-75, 2, -35, -75), swing(-65, 1)}},
            {"hurt",
             4,
             false,
             {{.stride = 0.6F, .lean = -2, .hand = {0, 8, 11}, .blade = {-0.2F, 0.6F, 1}, .wincing = true}}}};
}

kineo::Sidecar::PointEntry hand_point(const Heading& see, const Stance& stance, std::uint32_t frame) {
    const Vec2 blade = see(stance.blade, 0.85F);
    return {.name = "hand",
            .at = feet + rounded(see({stance.lean, 0, stance.bob})) + rounded(see(stance.hand)),
            .degrees = std::round(std::atan2(blade.y, blade.x) / radians(1)),
            .behind = see.depth(stance.hand) <= -1,
            .frames = kineo::Range{frame, 1}};
}

kineo::Shape round_shape(const std::string& name, Vec2 center, float radius) {
    return {.name = name, .kind = kineo::ShapeKind::circle, .center = feet + center, .half_size = {radius, radius}};
}

}  // namespace

Hero hero() {
    kineo::Sidecar sidecar{.graph = "hero-graph.json",
                           .load = {.grid = kineo::ImageGrid{.cell = cell}},
                           .origin = kineo::Origin::pixels(feet.x, feet.y),
                           .shapes = {{round_shape("Body", {0, -8}, 7)}}};
    std::vector<Canvas> cells;
    for (const Heading& see : {Heading{"s", 90}, {"se", 45}, {"e", 0}, {"ne", -45}, {"n", -90}}) {
        for (const Action& action : actions()) {
            kineo::Sidecar::ClipEntry clip{.name = action.name + '_' + see.name, .fps = action.fps};
            if (!action.loop) clip.loop = false;
            for (const Stance& stance : action.stances) {
                clip.points.push_back(hand_point(see, stance, static_cast<std::uint32_t>(clip.cells.size())));
                clip.cells.push_back(static_cast<int>(cells.size()));
                cells.push_back(draw_fox(see, stance));
            }
            if (action.name == "attack") {
                clip.shapes = {{round_shape("HitBox", rounded(see({14, 0, 8}, 0.85F)), 16), kineo::Range{1, 2}}};
            }
            sidecar.clips.push_back(clip);
        }
    }
    return {grid(cells, 16), sidecar};
}

}  // namespace samples::arena
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

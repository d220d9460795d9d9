#include <cmath>

#include "hero_parts.hpp"
#include "rig.hpp"

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a std::function owns.
namespace samples::rig {
namespace {

using hero::Face;
using hero::Side;

/// A stroke along a parabola that sags by `sag` and is thickest in the middle.
Sdf arc(Vec2 from, Vec2 to, float sag, float radius) {
    std::vector<StrokePoint> points;
    for (int step = 0; step <= 8; ++step) {
        const float t = static_cast<float>(step) / 8;
        const float swell = 4 * t * (1 - t);
        points.push_back({from + (to - from) * t + Vec2{0, sag * swell}, radius * (0.65F + 0.35F * swell)});
    }
    return stroke(points);
}

Drawing line(const Sdf& shape) { return paint_soft(shape, ink, 1 / smooth_scale); }

/// The pixel art's face is drawn in dots, so this keeps only its outline.
Piece skull() {
    const Sdf brow = ellipse({2, -13}, {9.5F, 7.4F}) | ellipse({-8, -14}, {9, 6.6F}) | ellipse({11, -10}, {9, 4.4F});
    return {hero::head(Face::calm).shape,
            fur,
            {{box({-20, -9}, {20, 2}) - brow, cream},
             {ellipse({-2, -5.2F}, {2, 1.1F}), blush},
             {ellipse({15.4F, -7.1F}, {2, 1.6F}), flat(ink)},
             {ellipse({15, -7.4F}, {0.7F, 0.35F}), flat(steel.shadow)}},
            1.6F};
}

Piece eye() {
    const Sdf ball = ellipse({}, {1.65F, 2.6F});
    return {ball,
            flat(ink),
            {{ellipse({0, 0.6F}, {1.2F, 1.6F}) - circle({0, -0.2F}, 1.4F), flat(teal.base)},
             {circle({0.45F, -1.1F}, 0.72F), flat(kineo::white)}}};
}

Piece shout() {
    return {ellipse({7.4F, -4.8F}, {2.7F, 2.4F}) & box({0, -5}, {20, 0}),
            flat(ink),
            {{ellipse({6.9F, -3.3F}, {1.2F, 0.55F}), blush},
             {polygon({{8, -4.8F}, {9.3F, -4.8F}, {8.6F, -3.6F}}), flat(kineo::white)}}};
}

/// Darker than the pixel art's, so that the glint shows.
Piece blade() {
    return {hero::blade().shape,
            flat(mix(steel.base, steel.shadow, 0.35F)),
            {{box({0, 0}, {25, 3}), flat(mix(steel.shadow, steel.line, 0.15F))},
             {stroke({{{4, 0}, 0.3F}, {{22, 0}, 0.1F}}), flat(steel.light)}}};
}

Piece bone(float length, float from, float to) { return {stroke({{{}, from}, {{length, 0}, to}}), fur, {}, 1.2F}; }

/// Has neither outline nor shadow around its joint, so it merges with the limb above.
Drawing lower_limb(float length, float from, float to) {
    Piece piece = bone(length, from, to);
    piece.markings = {{circle({-1.2F, 0}, from), flat(fur.base)}};
    return paint_smooth(piece, box({0.6F, -9}, {20, 9}));
}

Piece upper_arm() {
    Piece piece = bone(hero::arm_bone, 2.8F, 2.1F);
    piece.markings = {{circle({-0.8F, 0}, 3.6F), flat(steel.line)}, {circle({-0.8F, 0}, 3.1F), steel}};
    return piece;
}

Piece boot() {
    const Sdf shaft = stroke({{{-0.4F, -1.2F}, 2.4F}, {{-0.4F, 1}, 2.5F}});
    return {(shaft | ellipse({2, 1.2F}, {3.6F, 2.6F})) & box({-9, -2.8F}, {9, 2.3F}),
            leather,
            {{box({-9, -4}, {9, -1.7F}), flat(leather.light)}},
            1};
}

std::string cape_name(int tick) { return "cape " + std::to_string(tick); }

Symbol cape() {
    Layer cloth{"cloth"};
    for (int tick = 0; tick < cape_ticks; ++tick) cloth.keyframes.push_back({{{cape_name(tick)}}});
    return {"cape", {cloth}};
}

Keyframe eyes(const char* symbol, float height, int ticks) {
    return {{{symbol, joint({1.6F, -10.4F}) * Affine::scaling({1, height})},
             {symbol, joint({8.8F, -10.8F}) * Affine::scaling({0.72F, 0.92F * height})}},
            ticks};
}

Symbol blink() {
    return {"blink",
            {{"eyes",
              {eyes("eye", 1, idle_ticks - 8), eyes("eye", 0.5F, 1), eyes("eyelid", 1, 2), eyes("eye", 0.6F, 1),
               eyes("eye", 1, 4)}}}};
}

Symbol head() { return {"head", {{"face", {{{{"skull"}, {"smile"}, {"blink"}}, idle_ticks}}}}}; }

Symbol fierce_head() {
    return {"fierce head",
            {{"face", {{{{"skull"}, {"shout"}}}}}, {"eyes", {eyes("eye", 0.75F, 1)}}, {"brows", {{{{"brows"}}}}}}};
}

/// A band of light runs up the blade, masked to its shape, and leaves a spark on the tip.
Symbol sword() {
    constexpr int sweep_ticks = 10;
    Layer glint{.name = "glint", .masked_by = "steel"};
    for (int tick = 0; tick < sweep_ticks; ++tick) {
        const float x = std::lerp(4.F, 26.F, static_cast<float>(tick) / sweep_ticks);
        glint.keyframes.push_back({{{.symbol = "glint", .matrix = joint({x, 0}, 30), .additive = true}}});
    }
    Layer spark{"spark", {{.ticks = sweep_ticks - 2}}};
    for (const float size : {0.4F, 0.8F, 1.F, 0.85F, 0.55F, 0.3F}) {
        const Affine matrix =
            joint({23, 0}, static_cast<float>(spark.keyframes.size()) * 12) * Affine::scaling({size, size});
        spark.keyframes.push_back({{{.symbol = "spark", .matrix = matrix, .additive = true}}});
    }
    return {"sword",
            {{"blade", {{{{"blade"}}, idle_ticks}}},
             glint,
             {.name = "steel", .keyframes = {{{{"blade mask"}}, sweep_ticks}}, .is_mask = true},
             {"hilt", {{{{"hilt"}}, idle_ticks}}},
             spark}};
}

}  // namespace

std::vector<Sprite> sprites() {
    const Sdf nowhere = circle({99, 99}, 1);
    const Sdf star = polygon({{7, 0}, {1, 1}, {0, 7}, {-1, 1}, {-7, 0}, {-1, -1}, {0, -7}, {1, -1}});
    std::vector<Sprite> all{
        {"skull", paint_smooth(skull())},
        {"eye", paint_smooth(eye(), nowhere)},
        {"eyelid", line(arc({-1.9F, 0.4F}, {1.9F, 0.4F}, 1, 0.6F))},
        {"brows", line(stroke({{{-0.8F, -13.9F}, 0.5F}, {{3.6F, -11.9F}, 0.8F}}) |
                       stroke({{{7.4F, -12}, 0.7F}, {{10, -13.6F}, 0.5F}}))},
        {"smile", line(arc({6, -4.6F}, {11.6F, -4.2F}, 1, 0.48F))},
        {"shout", paint_smooth(shout(), nowhere)},
        {"ear", paint_smooth(hero::ear(Side::near))},
        {"torso", paint_smooth(hero::torso())},
        {"collar", paint_smooth(hero::collar())},
        {"tail", paint_smooth(hero::tail(0))},
        {"thigh", paint_smooth(bone(hero::leg_bone, 3, 2.4F))},
        {"shin", lower_limb(hero::leg_bone - 1, 2.4F, 1.9F)},
        {"boot", paint_smooth(boot())},
        {"arm", paint_smooth(upper_arm())},
        {"forearm", lower_limb(hero::arm_bone, 2.1F, 2)},
        {"paw", paint_smooth(hero::paw())},
        {"blade", paint_smooth(blade())},
        {"blade mask", paint_soft(blade().shape, kineo::white, 1 / smooth_scale)},
        {"hilt", paint_smooth(hero::hilt())},
        {"glint", paint_soft(box({-2, -5}, {2, 5}) | box({-4.2F, -5}, {-2.8F, 5}), gold.light, 0.8F)},
        {"spark", paint_soft(star, gold.light, 0.5F)},
        {"slash", paint_smooth(hero::slash(-120, 0, 15), nowhere)},
        {"shadow", paint_soft(ellipse({}, {17, 2.8F}), {ink.r, ink.g, ink.b, 110}, 1.2F)}};
    for (int tick = 0; tick < cape_ticks; ++tick) {
        all.push_back({cape_name(tick), paint_smooth(hero::cape(360.F * static_cast<float>(tick) / cape_ticks))});
    }
    return all;
}

std::vector<Symbol> symbols() { return {head(), fierce_head(), blink(), cape(), sword()}; }

}  // namespace samples::rig
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

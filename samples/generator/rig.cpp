#include "rig.hpp"

#include <cmath>

#include "hero_pose.hpp"

namespace samples::rig {
namespace {

using namespace hero;

/// Lays a limb's sprite from `from` to `to`, stretching it if they are further apart than `bone`.
Affine span(Vec2 from, Vec2 to, float bone) {
    const Vec2 along = to - from;
    return joint(from) * Affine::rotation(std::atan2(along.y, along.x)) * Affine::scaling({length(along) / bone, 1});
}

std::vector<Instance> leg_parts(Vec2 hip, const Foot& foot) {
    const Vec2 knee = hip + bend(foot.ankle - hip, leg_bone, -1);
    return {{"thigh", span(hip, knee, leg_bone)},
            {"shin", span(knee, foot.ankle, leg_bone)},
            {"boot", joint(foot.ankle, foot.tilt)}};
}

std::vector<Instance> arm_parts(Vec2 shoulder, Vec2 wrist) {
    const Vec2 elbow = shoulder + bend(wrist, arm_bone, 1);
    return {{"arm", span(shoulder, elbow, arm_bone)}, {"forearm", span(elbow, shoulder + wrist, arm_bone)}};
}

/// The far limbs are the near ones' symbols, tinted.
std::vector<Instance> in_shade(std::vector<Instance> instances) {
    for (Instance& instance : instances) instance.tint = Tint{ink, 0.2F};
    return instances;
}

/// The trail ends at the cut's `to`, and fades as its width falls from 1 to 0.
std::vector<Instance> trail(const Slash& cut) {
    if (cut.width <= 0) return {};
    return {{.symbol = "slash", .matrix = joint({9, -24}, cut.to), .alpha = cut.width, .glow = gleam.line}};
}

/// One tick of every layer, back to front. `clock` is the tick of the head's loop, and `glint` that of the sword's.
std::vector<Layer> layers_for(const Pose& pose, int clock, int glint) {
    const Affine spine = Affine::translation(pose.hips) * Affine::rotation(radians(pose.lean));
    const Vec2 neck = spine * Vec2{0, -14};
    const Vec2 near_shoulder = spine * Vec2{-5, -9};
    const Vec2 far_shoulder = spine * Vec2{4, -10};
    const Affine skull = joint(neck + pose.nod, pose.lean * 0.5F);
    const Affine grip = joint(far_shoulder + pose.far_paw, pose.sword);
    const Affine curl{.b = pose.curl * 0.03F, .c = pose.curl * -0.04F};
    const int ripple = static_cast<int>(std::lround(pose.wave / 360 * cape_ticks)) % cape_ticks;

    std::vector<Layer> layers;
    const auto add = [&layers](const char* name, std::vector<Instance> instances) {
        layers.push_back({name, {{std::move(instances)}}});
    };
    add("behind", {{"shadow", joint({pose.hips.x * 0.8F, -0.5F})},
                   {"tail", joint(spine * Vec2{-4, 1}, pose.tail) * curl},
                   {"cape", joint(neck + Vec2{-3, 1}, pose.cape), ripple}});
    add("slash", trail(pose.cut));
    add("far arm", in_shade(arm_parts(far_shoulder, pose.far_paw)));
    add("far leg", in_shade(leg_parts(pose.hips + Vec2{3, 0}, pose.far_foot)));
    add("near leg", leg_parts(pose.hips + Vec2{-3, 0}, pose.near_foot));
    add("body", {{"torso", joint(pose.hips, pose.lean)},
                 {"sword", grip, glint % idle_ticks},
                 {.symbol = "paw", .matrix = grip, .name = "hand"},
                 {"collar", joint(neck, pose.lean * 0.5F)}});
    add("head", {{"ear", skull * joint({7, -16}, 14 + pose.ears)},
                 {"ear", skull * joint({-4, -16}, -14 + pose.ears)},
                 pose.face == Face::fierce ? Instance{"fierce head", skull} : Instance{"head", skull, clock}});
    std::vector<Instance> near_arm = arm_parts(near_shoulder, pose.near_paw);
    near_arm.push_back({"paw", joint(near_shoulder + pose.near_paw)});
    add("near arm", near_arm);
    return layers;
}

Pose breathing(float phase) {
    return {.hips = {0, -13.5F - 0.6F * cosine(phase)},
            .lean = 1.5F * sine(phase),
            .nod = {0, 0.3F - 0.3F * cosine(phase - 60)},
            .ears = 3 * sine(phase - 70),
            .near_paw = {-3 + 0.5F * sine(phase), 8},
            .sword = -45 + 3 * sine(phase - 40),
            .cape = -12 + 3 * sine(phase),
            .wave = phase * 3,
            .tail = 5 * sine(phase),
            .curl = 2.5F * sine(phase - 60)};
}

std::vector<Pose> cycle(Pose (*at_phase)(float), int ticks) {
    std::vector<Pose> poses(ticks);
    for (int tick = 0; tick < ticks; ++tick)
        poses[tick] = at_phase(360 * static_cast<float>(tick) / static_cast<float>(ticks));
    return poses;
}

std::vector<Pose> attack() {
    const Pose raise{.hips = {-1.5F, -13.5F},
                     .lean = -5,
                     .face = Face::fierce,
                     .ears = 4,
                     .near_paw = {2, 7},
                     .far_paw = {10, -9},
                     .sword = -75,
                     .cape = -18,
                     .wave = 90};
    const Pose wind_up{.hips = {-3.5F, -11.5F},
                       .lean = -11,
                       .nod = {2, 1},
                       .face = Face::fierce,
                       .ears = 8,
                       .near_paw = {8, 4},
                       .far_paw = {-18, -9},
                       .sword = -128,
                       .cape = -30,
                       .wave = 240,
                       .tail = -6,
                       .curl = 3};
    const Pose leap{.hips = {2, -16},
                    .lean = 4,
                    .face = Face::fierce,
                    .ears = -14,
                    .near_foot = {{-5, -4}, 25},
                    .far_foot = {{10, -8}, -20},
                    .near_paw = {-1, 8},
                    .far_paw = {9, -9},
                    .sword = -62,
                    .cape = -14,
                    .wave = 330,
                    .tail = -8,
                    .cut = {.to = -58}};
    const Pose strike{.hips = {7, -12},
                      .lean = 16,
                      .face = Face::fierce,
                      .ears = -22,
                      .near_foot = {{-4, -4}, 25},
                      .far_foot = {{14, -3}},
                      .near_paw = {-8, 4},
                      .far_paw = {9, 4},
                      .sword = 14,
                      .cape = 14,
                      .wave = 420,
                      .tail = 4,
                      .curl = -3,
                      .cut = {.to = 16, .width = 1}};
    Pose swing = mix(leap, strike, 0.5F);
    swing.cut.width = 1;
    Pose follow = strike;
    follow.hips = {8, -11};
    follow.lean = 18;
    follow.ears = 6;
    follow.near_paw = {-9, 1};
    follow.far_paw = {7, 5};
    follow.sword = 24;
    follow.cape = 22;
    follow.wave = 690;
    follow.tail = 14;
    follow.curl = 3;
    follow.cut = {.to = 34};
    const Pose recover{.hips = {4, -13.5F},
                       .lean = 8,
                       .ears = 5,
                       .far_foot = {{9.5F, -5.5F}, 10},
                       .near_paw = {-6, 6},
                       .far_paw = {8, 5},
                       .sword = -14,
                       .cape = 2,
                       .wave = 900,
                       .tail = 8,
                       .curl = 2};
    Pose rest = breathing(0);
    rest.wave = 1080;

    std::vector<Pose> poses{breathing(0)};
    // A power above 1 starts slowly, and one below 1 ends slowly.
    const auto move_to = [&poses](const Pose& to, int ticks, float power) {
        const Pose from = poses.back();
        for (int tick = 1; tick < ticks; ++tick) {
            const float t = static_cast<float>(tick) / static_cast<float>(ticks);
            poses.push_back(mix(from, to, power >= 1 ? std::pow(t, power) : 1 - std::pow(1 - t, 1 / power)));
        }
        poses.push_back(to);
    };
    move_to(raise, 3, 1.6F);
    move_to(wind_up, 7, 0.35F);
    poses.insert(poses.end(), {leap, swing, strike});
    move_to(follow, 7, 0.8F);
    move_to(recover, 3, 1.6F);
    move_to(rest, 4, 0.55F);
    return poses;
}

}  // namespace

Atlas fox() {
    Symbol timeline{"fox", layers_for({}, 0, 0)};
    for (Layer& layer : timeline.layers) layer.keyframes.clear();
    Layer labels{"labels"};
    const auto add_clip = [&](const char* label, const std::vector<Pose>& poses, int first_glint) {
        int tick = 0;
        for (const Pose& pose : poses) {
            const std::vector<Layer> now = layers_for(pose, tick, first_glint + tick);
            for (std::size_t i = 0; i < now.size(); ++i) timeline.layers[i].keyframes.push_back(now[i].keyframes[0]);
            ++tick;
        }
        labels.keyframes.push_back({.ticks = tick, .label = label});
    };
    // The glint comes early in Idle, never in Walk, and with the wind-up of Attack.
    add_clip("Idle", cycle(breathing, idle_ticks), idle_ticks - 5);
    add_clip("Walk", cycle(walking, 20), 15);
    add_clip("Attack", attack(), 0);
    timeline.layers.push_back(labels);
    return {.main = timeline, .symbols = symbols(), .sprites = sprites()};
}

}  // namespace samples::rig

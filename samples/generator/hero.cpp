#include "hero_parts.hpp"
#include "hero_pose.hpp"
#include "sheet.hpp"

namespace samples {
namespace {

using namespace hero;

void draw_leg(Canvas& canvas, Side side, Vec2 hip, const Foot& foot) {
    const Vec2 ankle = foot.ankle - hip;
    canvas.draw(leg(side, bend(ankle, leg_bone, -1), ankle), place(hip));
    canvas.draw(boot(side), place(foot.ankle, foot.tilt));
}

void draw_arm(Canvas& canvas, Side side, Vec2 shoulder, Vec2 wrist) {
    canvas.draw(arm(side, bend(wrist, arm_bone, 1), wrist), place(shoulder));
}

Canvas draw(const Pose& pose) {
    const Affine spine = place(pose.hips, pose.lean);
    const Vec2 neck = spine * Vec2{0, -14};
    const Vec2 near_shoulder = spine * Vec2{-5, -9};
    const Vec2 far_shoulder = spine * Vec2{4, -10};
    const Affine skull = place(neck + pose.nod);
    const Affine grip = place(far_shoulder + pose.far_paw, pose.sword);

    Canvas canvas{{96, 80}, {38, 72}};
    if (pose.cut.width > 0) canvas.draw(slash(pose.cut.from, pose.cut.to, pose.cut.width), place({9, -26}));
    canvas.draw(tail(pose.curl), place(spine * Vec2{-4, 1}, pose.tail));
    canvas.draw(cape(pose.wave), place(neck + Vec2{-3, 1}, pose.cape));
    draw_arm(canvas, Side::far, far_shoulder, pose.far_paw);

    draw_leg(canvas, Side::far, pose.hips + Vec2{3, 0}, pose.far_foot);
    draw_leg(canvas, Side::near, pose.hips + Vec2{-3, 0}, pose.near_foot);
    canvas.draw(torso(), spine);
    canvas.draw(blade(), grip);
    canvas.draw(hilt(), grip);
    canvas.draw(paw(), grip);
    canvas.draw(collar(), place(neck));
    canvas.draw(ear(Side::far), skull * place({7, -16}, 14 + pose.ears));
    canvas.draw(ear(Side::near), skull * place({-4, -16}, -14 + pose.ears));
    canvas.draw(head(pose.face), skull);
    draw_arm(canvas, Side::near, near_shoulder, pose.near_paw);
    canvas.draw(paw(), place(near_shoulder + pose.near_paw));
    return canvas;
}

Clip idle() {
    Clip clip{.name = "Idle"};
    for (int i = 0; i < 12; ++i) {
        const auto phase = static_cast<float>(i) * 30;
        const auto breath = [phase](float lag) { return cosine(phase - lag) < -0.1F ? 1.F : 0.F; };
        clip.add(draw({.hips = {0, -14 + breath(0)},
                       .nod = {0, breath(30) - breath(0)},
                       .face = i == 9 ? Face::blink : Face::calm,
                       .wave = phase * 2,
                       .tail = 4 * sine(phase),
                       .curl = 2.5F * sine(phase - 60)}),
                 {.milliseconds = 120});
    }
    return clip;
}

Clip walk() {
    Clip clip{.name = "Walk"};
    for (int i = 0; i < 8; ++i) {
        const auto phase = static_cast<float>(i) * 45;
        Frame frame{.milliseconds = 90};
        if (i % 4 == 0) frame.event = {"step", i == 0 ? "right" : "left"};
        clip.add(draw(walking(phase)), frame);
    }
    return clip;
}

Clip attack() {
    const Pose raise{
        .hips = {-1, -13}, .lean = -4, .near_paw = {2, 7}, .far_paw = {12, -1}, .sword = -70, .cape = -18, .wave = 60};
    const Pose wind_up{.hips = {-3, -12},
                       .lean = -10,
                       .nod = {2, 1},
                       .face = Face::fierce,
                       .ears = 5,
                       .near_paw = {8, 4},
                       .far_paw = {-20, -4},
                       .sword = -116.5F,
                       .cape = -30,
                       .wave = 120,
                       .tail = -6,
                       .curl = 3};
    const Pose strike{.hips = {6, -13},
                      .lean = 14,
                      .face = Face::fierce,
                      .ears = -18,
                      .near_foot = {{-5, -4}, 25},
                      .far_foot = {{13, -4}, -15},
                      .near_paw = {-8, 4},
                      .far_paw = {9, 3},
                      .sword = 0,
                      .cape = 14,
                      .wave = 200,
                      .tail = 4,
                      .curl = -3,
                      .cut = {-120, 8, 20}};
    Pose follow = strike;
    follow.hips = {8, -11};
    follow.lean = 18;
    follow.far_foot = {{14, -3}};
    follow.near_foot = {{-3, -4}, 25};
    follow.near_paw = {-9, 1};
    follow.far_paw = {6, 5};
    follow.sword = 26.5F;
    follow.cape = 24;
    follow.wave = 290;
    follow.tail = 14;
    follow.cut = {-65, 36, 13};
    Pose hold = follow;
    hold.ears = -6;
    hold.cape = 12;
    hold.wave = 20;
    hold.curl = 2;
    hold.cut = {-5, 36, 5};
    const Pose recover{.hips = {4, -13},
                       .lean = 8,
                       .ears = 5,
                       .far_foot = {{9, -5}, 10},
                       .near_paw = {-5, 7},
                       .far_paw = {8, 5},
                       .sword = 0,
                       .cape = 0,
                       .wave = 180,
                       .tail = 6,
                       .curl = 3};
    const Pose settle{.hips = {1, -13}, .sword = -26.5F, .wave = 280};

    Clip clip{.name = "Attack", .loop = false};
    clip.add(draw(raise), {.milliseconds = 80});
    clip.add(draw(wind_up), {.milliseconds = 200});
    clip.add(draw(strike), {.milliseconds = 60, .event = Event{"hit"}, .hit_box = kineo::Rect{14, -60, 38, 40}});
    clip.add(draw(follow), {.milliseconds = 70, .hit_box = kineo::Rect{18, -44, 34, 40}});
    clip.add(draw(hold), {.milliseconds = 140});
    clip.add(draw(recover), {.milliseconds = 90});
    clip.add(draw(settle), {.milliseconds = 120});
    return clip;
}

Clip hurt() {
    const auto recoil = [](float force) {
        return draw({.hips = {-5 * force, -13},
                     .lean = -14 * force,
                     .face = force > 0.4F ? Face::wince : Face::blink,
                     .ears = -26 * force,
                     .far_foot = {{5 - 2 * force, -3 - 3 * force}, -30 * force},
                     .near_paw = {-3 - 2 * force, 8 - force},
                     .far_paw = {9 + 3 * force, 5 - 3 * force},
                     .sword = -45 - 20 * force,
                     .cape = -12 - 18 * force,
                     .wave = 200 * force,
                     .curl = 5 * force});
    };
    // A frame inherits the colour of the one before, so the last must add black.
    Clip clip{.name = "Hurt", .loop = false};
    clip.add(recoil(0.8F), {.milliseconds = 60, .flash = rgb(0xC8C8C8)});
    clip.add(recoil(1), {.milliseconds = 120, .flash = rgb(0x781414)});
    clip.add(recoil(0.6F), {.milliseconds = 100, .flash = rgb(0x320000)});
    clip.add(recoil(0.2F), {.milliseconds = 120, .flash = rgb(0x000000)});
    return clip;
}

}  // namespace

Sheet hero_sheet() { return {"hero", {idle(), walk(), attack(), hurt()}}; }

}  // namespace samples

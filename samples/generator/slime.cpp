#include <cmath>

#include "sheet.hpp"

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a std::function owns.
namespace samples {
namespace {

constexpr float ground = 18;

/// `stretch` above 1 is taller and thinner. In the air its belly is round.
Canvas draw_slime(float stretch, bool airborne = false, bool eyes_shut = false) {
    const float half_width = 14 / stretch;
    const float height = 21 * stretch;
    const float belly = height * (airborne ? 0.42F : 0.24F);
    const Sdf dome = ellipse({0, -belly}, {half_width, height - belly}) & box({-99, -99}, {99, -belly + 1});
    const Sdf base = ellipse({0, -belly}, {half_width, belly + (airborne ? 0.F : 1.5F)}) & box({-99, -99}, {99, 0});
    const Sdf tuft = stroke({{{0, 3 - height}, 4}, {{-1.5F, -1.5F - height}, 1.8F}, {{-4, -3 - height}, 1}});

    Piece body{dome | base | tuft, jelly, {}, 4};
    const auto mark = [&body](const Sdf& area, const Ramp& ramp) { body.markings.push_back({area, ramp}); };
    mark(ellipse({half_width * 0.42F, -height * 0.76F}, {2.6F, 1.7F}), flat(cream.light));
    mark(circle({-half_width * 0.62F, -height * 0.58F}, 1.2F), flat(jelly.light));

    const float eye_line = std::round(-height * 0.38F);
    const auto dots = [eye_line](float left, float top, float right, float bottom) {
        return box({left, eye_line + top}, {right, eye_line + bottom});
    };
    for (const float x : {-4.F, 5.F}) {
        mark(dots(x, eyes_shut ? -1 : -4, x + 3, 0), flat(ink));
        if (!eyes_shut) mark(dots(x + 2, -4, x + 3, -2), flat(kineo::white));
    }
    mark(dots(-6, 1, -3, 2) | dots(7, 1, 10, 2), blush);
    mark(airborne ? dots(1, 0, 3, 3) : dots(0, 0, 1, 1) | dots(1, 1, 3, 2) | dots(3, 0, 4, 1), flat(ink));

    Canvas canvas{{48, 40}, {24, 20}};
    canvas.draw(body, place({0, ground}));
    return canvas;
}

Clip wobble() {
    Clip clip{.name = "idle"};
    for (int i = 0; i < 8; ++i) {
        clip.add(draw_slime(1 + 0.07F * std::sin(radians(static_cast<float>(i) * 45))), {.milliseconds = 110});
    }
    return clip;
}

Clip hop() {
    Clip clip{.name = "hop", .loop = false, .next = "idle"};
    clip.add(draw_slime(0.86F), {.milliseconds = 70});
    clip.add(draw_slime(0.72F, false, true), {.milliseconds = 140});
    clip.add(draw_slime(1.35F, true), {.milliseconds = 60, .event = Event{"jump"}, .lift = 4});
    clip.add(draw_slime(1.18F, true), {.milliseconds = 70, .lift = 15});
    clip.add(draw_slime(0.98F, true), {.milliseconds = 140, .lift = 21});
    clip.add(draw_slime(1.22F, true), {.milliseconds = 70, .lift = 10});
    clip.add(draw_slime(0.68F, false, true), {.milliseconds = 90, .event = Event{"land"}});
    clip.add(draw_slime(0.9F), {.milliseconds = 80});
    return clip;
}

}  // namespace

Sheet slime_sheet() { return {"slime", {wobble(), hop()}}; }

}  // namespace samples
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

#include "skeleton.hpp"

namespace samples::skeleton {
namespace {

struct Sine {
    float middle = 0;
    float amplitude = 0;
    float lag = 0;  ///< In degrees. With none, it starts at `middle + amplitude`.
    int cycles = 1;
};

std::vector<Key> sway(float seconds, const Sine& wave) {
    const int steps = 3 * wave.cycles;
    const float rate = radians(360) * static_cast<float>(wave.cycles) / seconds;
    std::vector<Key> keys;
    for (int step = 0; step <= steps; ++step) {
        const float phase = 120 * static_cast<float>(step) - wave.lag;
        keys.push_back({seconds * static_cast<float>(step) / static_cast<float>(steps),
                        wave.middle + wave.amplitude * cosine(phase), -wave.amplitude * rate * sine(phase)});
    }
    return keys;
}

/// Sends a wave down the bones NAME-1, NAME-2 and so on. Only the first is turned to the wave's `middle`.
void ripple(Clip& clip, const std::string& name, int links, float seconds, Sine wave) {
    for (int link = 1; link <= links; ++link) {
        clip.curves.push_back({name + '-' + std::to_string(link), Channel::rotate, sway(seconds, wave)});
        wave = {0, wave.amplitude * 1.3F, wave.lag + 70, wave.cycles};
    }
}

Clip idle() {
    constexpr float seconds = 2.4F;
    Clip clip{"Idle",
              {{"hips", Channel::y, sway(seconds, {0.4F, -0.6F})},
               {"body", Channel::rotate, sway(seconds, {0, 1.5F, 90})},
               {"head", Channel::rotate, sway(seconds, {0, 2, 200})},
               {"near-arm", Channel::rotate, sway(seconds, {0, 5, 40})},
               {"far-hand", Channel::rotate, sway(seconds, {0, 5, 150})},
               {"glow", Channel::alpha, sway(seconds, {0.4F, 0.15F, 90})}},
              {{"near-eye", 1.5F, "shut"},
               {"far-eye", 1.5F, "shut"},
               {"near-eye", 1.62F, "open"},
               {"far-eye", 1.62F, "open"}}};
    ripple(clip, "tail", 3, seconds, {0, 5, 60});
    ripple(clip, "scarf", 4, seconds, {-8, 6, 0, 2});
    return clip;
}

/// A foot on the ground moves back at one speed, so he does not slide if he is moved forward at that speed.
Clip walk() {
    constexpr float seconds = 0.6F;
    constexpr float slide = -40;
    Clip clip{"Walk",
              {{"near-foot", Channel::x, {{0, 8, slide}, {0.3F, -4, slide}, {seconds, 8, slide}}},
               {"near-foot", Channel::y, {{0.3F, 0}, {0.43F, -4}, {seconds, 0}}},
               {"near-foot", Channel::rotate, {{0.3F, 0}, {0.38F, 35}, {0.54F, -15}, {seconds, 0}}},
               {"far-foot", Channel::x, {{0, -8, slide}, {0.3F, 4, slide}, {seconds, -8, slide}}},
               {"far-foot", Channel::y, {{0, 0}, {0.13F, -4}, {0.3F, 0}}},
               {"far-foot", Channel::rotate, {{0, 0}, {0.08F, 35}, {0.24F, -15}, {0.3F, 0}}},
               {"hips", Channel::y, sway(seconds, {0.4F, 0.9F, 25, 2})},
               {"body", Channel::rotate, sway(seconds, {5, 1, 60, 2})},
               {"head", Channel::rotate, sway(seconds, {-4, 1.5F, 130, 2})},
               {"near-arm", Channel::rotate, sway(seconds, {-15, 35})},
               {"near-forearm", Channel::rotate, sway(seconds, {-10, 15, 40})},
               {"far-arm", Channel::rotate, sway(seconds, {0, -14})},
               {"far-hand", Channel::rotate, sway(seconds, {0, 8, -40})}},
              {},
              {{0, "step", "right"}, {0.3F, "step", "left"}}};
    ripple(clip, "tail", 3, seconds, {0, 3});
    ripple(clip, "scarf", 4, seconds, {0, 7});
    return clip;
}

/// He crouches until 0.14, is in the air from 0.22 to 0.72, and has recovered by 1.
Clip jump() {
    const std::vector<Key> foot_tilt{{0.22F, 0}, {0.3F, 40}, {0.64F, -10}, {0.72F, 0}};
    return {"Jump",
            {{"hips",
              Channel::y,
              {{0, 0}, {0.14F, 4}, {0.22F, -0.5F, -150}, {0.47F, -23}, {0.72F, -0.5F, 150}, {0.8F, 4}, {1, 0}}},
             {"near-foot", Channel::y, {{0.22F, 0, -140}, {0.47F, -26}, {0.72F, 0, 140}}},
             {"far-foot", Channel::y, {{0.22F, 0, -190}, {0.47F, -27}, {0.72F, 0, 170}}},
             {"near-foot", Channel::rotate, foot_tilt},
             {"far-foot", Channel::rotate, foot_tilt},
             {"body", Channel::rotate, {{0, 0}, {0.14F, 12}, {0.34F, -6}, {0.8F, 10}, {1, 0}}},
             {"body",
              Channel::scale_y,
              {{0, 1}, {0.14F, 0.92F}, {0.26F, 1.07F}, {0.47F, 1}, {0.7F, 1.04F}, {0.8F, 0.92F}, {1, 1}}},
             {"near-arm", Channel::rotate, {{0, 0}, {0.14F, -25}, {0.55F, 70}, {0.82F, -15}, {1, 0}}},
             {"far-arm", Channel::rotate, {{0, 0}, {0.14F, 15}, {0.5F, -35}, {0.82F, 10}, {1, 0}}},
             {"far-hand", Channel::rotate, {{0, 0}, {0.5F, 30}, {1, 0}}},
             {"shadow", Channel::scale_x, {{0.22F, 1}, {0.47F, 0.55F}, {0.72F, 1}}}},
            {{"mouth", 0.22F, "shout"}, {"mouth", 0.72F, "smile"}},
            {{0.22F, "jump"}, {0.72F, "land"}}};
}

/// The only clip that moves the root.
Clip dash() {
    const std::vector<Key> hop{{0.1F, 0}, {0.22F, -4}, {0.4F, 0}};
    return {"Dash",
            {{"root", Channel::x, {{0.1F, 0, 200}, {0.4F, 30}}},
             {"hips", Channel::y, {{0, 0}, {0.1F, 3}, {0.22F, -2}, {0.44F, 2.5F}, {0.7F, 0}}},
             {"body", Channel::rotate, {{0, 0}, {0.16F, 20}, {0.44F, -8}, {0.7F, 0}}},
             {"near-foot", Channel::x, {{0.1F, 0}, {0.2F, -5}, {0.4F, 0}}},
             {"far-foot", Channel::x, {{0.1F, 0}, {0.28F, 5}, {0.4F, 0}}},
             {"near-foot", Channel::y, hop},
             {"far-foot", Channel::y, hop},
             {"near-arm", Channel::rotate, {{0, 0}, {0.2F, 45}, {0.46F, -25}, {0.7F, 0}}}}};
}

/// Turns on the constraints that follow `target`, and sweeps that up and down.
Clip aim() {
    return {"Aim",
            {{"look", Channel::ik_mix, {{0, 0.4F}}},
             {"reach", Channel::ik_mix, {{0, 1}}},
             {"point", Channel::ik_mix, {{0, 1}}},
             {"target", Channel::y, sway(2.4F, {-4, 26, 90})}}};
}

Clip cast() {
    return {"Cast",
            {{"far-arm", Channel::rotate, {{0, 0}, {0.2F, -45}, {0.3F, -50}, {0.6F, 0}}},
             {"far-forearm", Channel::rotate, {{0, 0}, {0.2F, 5}, {0.3F, 40}, {0.6F, 0}}},
             {"far-hand", Channel::rotate, {{0, 0}, {0.2F, 5}, {0.32F, 60}, {0.6F, 0}}},
             {"tip", Channel::scale_x, {{0.2F, 1}, {0.3F, 2}, {0.6F, 1}}},
             {"tip", Channel::scale_y, {{0.2F, 1}, {0.3F, 2}, {0.6F, 1}}},
             {"glow", Channel::alpha, {{0, 0.38F}, {0.3F, 1}, {0.6F, 0.38F}}}},
            {{"mouth", 0.2F, "shout"}, {"mouth", 0.5F, "smile"}},
            {{0.3F, "spell"}}};
}

}  // namespace

std::vector<Clip> fox_clips() { return {idle(), walk(), jump(), dash(), aim(), cast()}; }

}  // namespace samples::skeleton

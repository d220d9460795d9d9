#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "hero_parts.hpp"
#include "rig.hpp"
#include "skeleton.hpp"

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of what a std::function owns.
namespace samples::skeleton {
namespace {

constexpr Ramp berry{ink, rgb(0x9C2A52), rgb(0xDC4458), rgb(0xFF8478)};
constexpr Ramp pine{ink, rgb(0x24584E), rgb(0x358560), rgb(0x6CBC78)};
constexpr float wand_length = 17;

Piece scarf(const Ramp& cloth, const Ramp& stripes) {
    return {polygon({{1, -1.6F}, {-10, -2.3F}, {-29, -3}, {-26, 0}, {-29, 3}, {-10, 2.3F}, {1, 1.6F}}),
            cloth,
            {{box({-23.5F, -5}, {-21.5F, 5}) | box({-19.5F, -5}, {-18.3F, 5}), stripes}},
            1.2F};
}

Piece wand() {
    std::vector<Vec2> corners;
    for (int i = 0; i < 10; ++i) {
        const float degrees = 36 * static_cast<float>(i);
        corners.push_back(Vec2{wand_length, 0} + Vec2{cosine(degrees), sine(degrees)} * (i % 2 == 0 ? 4.6F : 2.3F));
    }
    const Sdf star = polygon(corners);
    return {stroke({{{-3.2F, 0}, 1}, {{wand_length, 0}, 0.7F}}) | star, leather, {{star, gold}}, 0.9F};
}

/// The rig's sword is two sprites, so that its blade can be a mask.
Piece sword() {
    const Piece blade = hero::blade();
    const Sdf hilt = hero::hilt().shape;
    return {blade.shape | hilt, blade.ramp, {{box({0, 0}, {25, 3}), flat(steel.shadow)}, {hilt, gold}}, 1};
}

std::vector<Sprite> sprites() {
    constexpr std::array<std::string_view, 16> from_rig{"skull", "eye",  "eyelid",  "smile", "shout", "ear",
                                                        "torso", "tail", "collar",  "thigh", "shin",  "boot",
                                                        "arm",   "paw",  "forearm", "shadow"};
    std::vector<Sprite> all = rig::sprites();
    std::erase_if(all, [&](const Sprite& sprite) { return std::ranges::count(from_rig, sprite.name) == 0; });

    Piece coat = hero::torso();
    coat.ramp = pine;
    coat.markings = {{box({-9, -0.6F}, {9, 3}) | box({1.4F, -16}, {3.8F, 0}), cream}};
    Piece collar = hero::collar();
    collar.ramp = berry;
    all.insert(all.end(), {{"scarf", paint_smooth(scarf(teal, gold))},
                           {"wand", paint_smooth(wand())},
                           {"glow", paint_soft(circle({}, 9), gold.base, 10)},
                           {"sword", paint_smooth(sword())},
                           {"winter-torso", paint_smooth(coat)},
                           {"winter-collar", paint_smooth(collar)},
                           {"winter-scarf", paint_smooth(scarf(berry, cream))}});
    return all;
}

/// Adds a bone at the end of the last one.
void extend(std::vector<Bone>& all, const std::string& name, float degrees, float length = 0) {
    const Bone last = all.back();
    all.push_back(
        {name, last.name, last.at + Vec2{cosine(last.degrees), sine(last.degrees)} * last.length, degrees, length});
}

std::vector<Bone> bones() {
    std::vector<Bone> all{{"root"},
                          {"shadow", "root"},
                          {"target", "root", {45, -24}},
                          {"near-foot", "root", {-4.5F, -3}},
                          {"far-foot", "root", {4.5F, -3}},
                          {"hips", "root", {0, -14}},
                          {"body", "hips", {0, -14}},
                          {"head", "body", {0, -28}, 0, 14},
                          {"near-ear", "head", {-4, -44}, -104, 13},
                          {"far-ear", "head", {7, -44}, -76, 13}};
    all.push_back({"near-thigh", "hips", {-3, -14}, 75, hero::leg_bone});
    extend(all, "near-shin", 120, hero::leg_bone);
    all.push_back({"far-thigh", "hips", {3, -14}, 60, hero::leg_bone});
    extend(all, "far-shin", 105, hero::leg_bone);

    all.push_back({"near-arm", "body", {-4.5F, -23}, 125, hero::arm_bone});
    extend(all, "near-forearm", 85, hero::arm_bone);
    extend(all, "near-hand", 0);
    all.push_back({"far-arm", "body", {4.5F, -23}, 50, hero::arm_bone});
    extend(all, "far-forearm", 5, hero::arm_bone);
    extend(all, "far-hand", -40, wand_length);
    extend(all, "tip", -40);

    all.push_back({"tail-1", "hips", {-4, -13}, 170, 9});
    extend(all, "tail-2", 200, 8);
    extend(all, "tail-3", 225, 11);
    all.push_back({"scarf-1", "body", {-5, -28}, 180, 7});
    for (const char* name : {"scarf-2", "scarf-3", "scarf-4"}) extend(all, name, 180, 7);
    return all;
}

Slot part(const std::string& name, const std::string& bone, const Region& region) {
    return {name, bone, {{name, region}}};
}

/// The far side shows the near side's sprites, darker.
Slot far_part(const std::string& name, const std::string& bone, const Region& region) {
    return {name, bone, {{name, region}}, "d2c4d0ff"};
}

Slot eye(const std::string& name, Vec2 at, Vec2 scale) {
    return {name, "head", {{"open", Region{"eye", at, scale}}, {"shut", Region{"eyelid", at, scale}}}};
}

std::vector<Slot> slots() {
    const Box outline{{{-8, 13}, {-8, -14}, {-11, -23}, {-5, -32}, {8, -32}, {16, -20}, {8, -14}, {8, 13}}};
    return {part("shadow", "shadow", {"shadow", {0, -0.5F}}),
            {"tail", "tail-1", {{"tail", Mesh{"tail", {"tail-1", "tail-2", "tail-3"}}}}},
            {"scarf", "scarf-1", {{"scarf", Mesh{"scarf", {"scarf-1", "scarf-2", "scarf-3", "scarf-4"}}}}},
            far_part("far-arm", "far-arm", {"arm"}),
            far_part("far-forearm", "far-forearm", {"forearm"}),
            far_part("far-thigh", "far-thigh", {"thigh"}),
            far_part("far-shin", "far-shin", {"shin"}),
            far_part("far-boot", "far-foot", {"boot"}),
            part("near-thigh", "near-thigh", {"thigh"}),
            part("near-shin", "near-shin", {"shin"}),
            part("near-boot", "near-foot", {"boot"}),
            part("torso", "body", {"torso"}),
            part("collar", "body", {"collar", {0, -14}}),
            part("far-ear", "far-ear", {.sprite = "ear", .degrees = 90}),
            part("near-ear", "near-ear", {.sprite = "ear", .degrees = 90}),
            part("skull", "head", {"skull"}),
            {"mouth", "head", {{"smile", Region{"smile"}}, {"shout", Region{"shout"}}}},
            eye("near-eye", {1.6F, -10.4F}, {1, 1}),
            eye("far-eye", {8.8F, -10.8F}, {0.72F, 0.92F}),
            {"weapon", "far-hand", {{"wand", Region{"wand"}}, {"sword", Region{"sword"}}}},
            part("far-paw", "far-hand", {"paw"}),
            {"glow", "tip", {{"glow", Region{"glow"}}}, "ffffff60", true},
            part("near-arm", "near-arm", {"arm"}),
            part("near-forearm", "near-forearm", {"forearm"}),
            part("near-paw", "near-hand", {"paw"}),
            {"tip", "tip", {{"tip", Point{}}}},
            {"Body", "body", {{"Body", outline}}}};
}

}  // namespace

Skeleton fox() {
    const Skin winter{"winter",
                      {{.name = "scarf", .attachments = {{"scarf", LinkedMesh{"winter-scarf"}}}},
                       part("torso", "body", {"winter-torso"}),
                       part("collar", "body", {"winter-collar", {0, -14}})}};
    return {.bounds = {-36, -59, 68, 62},
            .sprites = sprites(),
            .bones = bones(),
            .slots = slots(),
            .skins = {winter},
            .iks = {{"near-leg", {"near-thigh", "near-shin"}, "near-foot", 1, true},
                    {"far-leg", {"far-thigh", "far-shin"}, "far-foot", 1, true},
                    {"look", {"head"}, "target", 0},
                    {"reach", {"far-arm", "far-forearm"}, "target", 0},
                    {"point", {"far-hand"}, "target", 0}},
            .springs = {{"near-ear", 0.2F, 260},
                        {"far-ear", 0.2F, 300},
                        {"tail-1", 0.2F, 200},
                        {"tail-2", 0.25F, 160},
                        {"tail-3", 0.3F, 140},
                        {"scarf-1", 0.35F, 100},
                        {"scarf-2", 0.35F, 100},
                        {"scarf-3", 0.35F, 100},
                        {"scarf-4", 0.35F, 100}},
            .clips = fox_clips()};
}

}  // namespace samples::skeleton
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

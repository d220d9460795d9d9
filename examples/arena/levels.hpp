#pragma once

#include <kineo/kineo.hpp>

namespace arena {

struct Monster {
    std::string art{};
    kineo::Vec2 position{};
    int health = 2;
    double speed = 1;
    kineo::Skin skin{};
    std::string carries{};  ///< A heart heals. Anything else is the level's prize, and ends it.
    float shadow = 1;       ///< Its shadow's scale.
};

struct Level {
    std::string name{};  ///< Of its folder, and of the picture of its floor.
    std::string prop{};
    std::vector<kineo::Vec2> props{};
    std::vector<Monster> monsters{};
};

/// Swaps the three greens that a slime is drawn in.
inline kineo::Skin jelly(kineo::Color shadow, kineo::Color base, kineo::Color light) {
    return kineo::Skin{kineo::Palette{{{44, 156, 98}, shadow}, {{98, 210, 92}, base}, {{189, 242, 124}, light}}};
}

inline const kineo::Skin plum = jelly({126, 62, 176}, {184, 104, 224}, {236, 176, 248});
inline const kineo::Skin ember = jelly({200, 56, 72}, {248, 112, 72}, {255, 200, 120});

inline constexpr int level_count = 2;
inline const std::array<Level, level_count> levels{{
    {"meadow",
     "tree",
     {{18, 58}, {66, 44}, {128, 36}, {262, 38}, {322, 52}, {368, 72}, {34, 196}, {352, 206}},
     {{"slime", {90, 100}, 2, 1, {}, "heart"},
      {"slime", {280, 160}, 2, 0.8},
      {"slime", {120, 170}, 2, 1.15, ember},
      {"slime", {290, 90}, 3, 0.7, plum, "key"}}},
    {"cave",
     "crystal",
     {{26, 62}, {110, 52}, {280, 54}, {356, 70}, {40, 190}, {340, 196}},
     {{"slime", {80, 130}, 2, 1.3, ember, "heart"},
      {"slime", {300, 150}, 2, 1.1, ember},
      {"slime", {130, 180}, 2, 0.9},
      {"king", {250, 80}, 6, 1, plum, "crown", 2}}},
}};

}  // namespace arena

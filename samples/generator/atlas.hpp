#pragma once

#include <optional>
#include <string>
#include <vector>

#include "smooth.hpp"

// An Adobe Animate texture atlas, with the short keys of the BetterTextureAtlas exporter.
namespace samples {

struct Tint {
    Color color{};
    float amount = 0;
};

/// One with a name, a blend or a glow is a movie clip, since a graphic can have none of them.
struct Instance {
    std::string symbol{};
    Affine matrix{};
    int first_frame = 0;
    std::string name{};
    float alpha = 1;  ///< Unused if there is a tint.
    std::optional<Tint> tint{};
    bool additive = false;
    std::optional<Color> glow{};
};

struct Keyframe {
    std::vector<Instance> instances{};  ///< Back to front.
    int ticks = 1;
    std::string label{};
};

struct Layer {
    std::string name{};
    std::vector<Keyframe> keyframes{};
    bool is_mask = false;
    std::string masked_by{};
};

struct Symbol {
    std::string name{};
    std::vector<Layer> layers{};  ///< Back to front.
};

/// A bitmap, and a symbol of the same name that shows it about its origin.
struct Sprite {
    std::string name{};
    Drawing drawing{};
};

struct PackedSprite {
    std::string name{};
    kineo::Image image{};
    bool rotated = false;
    int x = 0;
    int y = 0;
};

/// Lays the sprites on shelves, sets their positions, and returns the sheet.
[[nodiscard]] kineo::Image pack(std::vector<PackedSprite>& all);

struct Spritemap {
    kineo::Image picture{};
    std::string json{};
};

struct Atlas {
    int ticks_per_second = 30;
    Symbol main{};
    std::vector<Symbol> symbols{};
    std::vector<Sprite> sprites{};

    [[nodiscard]] std::string animation() const;
    /// Packs the sprites on shelves, with the tall ones turned on their side.
    [[nodiscard]] Spritemap spritemap() const;
};

}  // namespace samples

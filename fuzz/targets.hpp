#pragma once

#include <array>
#include <string_view>

namespace kineo::fuzz {

struct Target {
    std::string_view name;  ///< Its inputs are in `fuzz/inputs/NAME`.
    std::string_view path;  ///< What an input is loaded as. The target `numbered` loads the folder that it is in.
};

inline constexpr std::array targets{
    Target{"achx", "game/figure/a.achx"},
    Target{"achj", "game/figure/a.achj"},
    Target{"animate", "game/figure/Animation.json"},
    Target{"animated", "game/figure/a.gif"},
    Target{"aseprite", "game/figure/a.aseprite"},
    Target{"bank", "game/figure/a.json"},
    Target{"cocos", "game/figure/a.plist"},
    Target{"dbbin", "game/figure/a.dbbin"},
    Target{"dragonbones", "game/figure/a.json"},
    Target{"godot", "game/figure/a.tres"},
    Target{"graph", "game/figure/a.json"},
    Target{"libgdx", "game/figure/a.atlas"},
    Target{"numbered", "game/figure/1.png"},
    Target{"pack", "game/figure/a.kineo"},
    Target{"picture", "game/figure/a.png"},
    Target{"scene", "game/scene/a.txt"},
    Target{"sheet", "game/figure/a.json"},
    Target{"sidecar", "game/figure/sheet.kineo.json"},
    Target{"sparrow", "game/figure/a.xml"},
    Target{"skel", "game/figure/a.skel"},
    Target{"spine", "game/figure/a.json"},
    Target{"tween", "game/animation/a.json"},
    Target{"world", "saved.bin"},
    Target{"zip", "game.zip"},
};

/// Gives an input its `Harness`, in memory and with small limits, and says whether it loaded.
///
/// An input may bring further files: a line `--- PATH` starts one, with its path from the first one's folder.
/// There is always a `sheet.png` and a `spritemap1.png` among the figures.
bool run(const Target& target, std::string_view input);

}  // namespace kineo::fuzz

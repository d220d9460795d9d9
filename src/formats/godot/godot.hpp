#pragma once

#include <array>

#include "formats/common/format.hpp"

// The SpriteFrames of Godot 3 and 4, in a .tres or inside a .tscn.
namespace kineo::detail::godot {

extern const Format format;
extern const std::array<Writer, 1> writers;

}  // namespace kineo::detail::godot

#pragma once

#include "formats/common/format.hpp"

// The SpriteFrames of Godot 3 and 4, in a .tres or inside a .tscn.
namespace kineo::godot {

/// Whether it is a text resource or scene, with a SpriteFrames or without.
[[nodiscard]] bool is_resource(detail::Input& input);
[[nodiscard]] bool claims(detail::Input& input);
void read(detail::Reading& reading);

}  // namespace kineo::godot

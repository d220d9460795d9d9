#pragma once

#include <cstdint>

namespace kineo {

/// A format that kineo writes.
enum class OutputFormat : std::uint8_t {
    achx,
    achj,
    bank,      ///< An Olympe bank in the dialect of Olympe's manual, which Olympe itself does not load.
    aseprite,  ///< The JSON that Aseprite exports.
    sparrow,
    godot,       ///< A Godot 4 `SpriteFrames` resource.
    webgal,      ///< A v2 keyframe animation. Only another WebGAL animation converts to it.
    bank_keyed,  ///< An Olympe bank in the keyed dialect, which Olympe loads.
};

}  // namespace kineo

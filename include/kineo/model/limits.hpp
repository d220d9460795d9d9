#pragma once

#include <cstddef>

namespace kineo {

/// How much input may ask for. Each is checked before the memory is taken, and each default is far above real files.
struct Limits {
    std::size_t file_bytes = std::size_t{256} << 20;  ///< Of any one file.
    std::size_t nesting = 64;        ///< Depth of JSON, XML and Godot text, of groups, and of symbols within symbols.
    std::size_t frames = 1'000'000;  ///< In one asset.
    std::size_t parts = 4'000'000;   ///< In one asset, before equal frames are shared.
    std::size_t picture_pixels = std::size_t{1} << 26;  ///< In one picture, read or drawn: 8192 × 8192.
    std::size_t visits = 20'000'000;     ///< Layers and elements gone through to bake the rigs of one load.
    std::size_t parallel_tweens = 256;   ///< Running at once on one target of a scene.
    std::size_t folders = 65'536;        ///< Gone through in one search. Links can make a tree endless.
    std::size_t movie_frames = 100'000;  ///< In one movie that the command or the viewer draws.
};

}  // namespace kineo

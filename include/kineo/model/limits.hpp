#pragma once

#include <cstddef>

namespace kineo {

/// Limits on the size of input. Each is checked before the memory is allocated, and each default is far above real
/// files.
struct Limits {
    /// The size of any one file.
    std::size_t file_bytes = std::size_t{256} << 20;
    /// The depth of JSON, XML and Godot text, of groups, and of symbols within symbols.
    std::size_t nesting = 64;
    /// Frames in one asset, or in all of a scene's assets; also the keyframes of a tween, and the actions of a scene.
    std::size_t frames = 1'000'000;
    /// Parts, counted in the same way and before equal frames are shared; also a tween's keyframes times its
    /// properties.
    std::size_t parts = 4'000'000;
    /// Pixels in one image that is read or drawn, and in the layers that are open at once: 8192 × 8192.
    std::size_t image_pixels = std::size_t{1} << 26;
    /// What one render on the CPU may cost, in simple steps over a pixel: about a nanosecond each.
    std::size_t render_work = 4'000'000'000;
    /// Layers and elements visited to bake the rigs of one load.
    std::size_t visits = 20'000'000;
    /// Tweens running at once on one target of a scene.
    std::size_t parallel_tweens = 256;
    /// Folders visited in one search. Links can make a tree endless.
    std::size_t folders = 65'536;
    /// Frames in one movie that is written.
    std::size_t movie_frames = 100'000;
};

}  // namespace kineo

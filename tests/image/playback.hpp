#pragma once

#include <string>
#include <vector>

#include "kineo/model/image.hpp"

// Plays movie files as a browser would, through the readers of giflib and libwebp.
namespace kineo::test {

struct Playback {
    std::vector<Image> frames;  ///< The whole canvas. None if the file is broken.
    std::vector<int> milliseconds;
    std::vector<Size> stored_sizes;
    bool loops_for_ever = false;
};

[[nodiscard]] Playback play_gif(const std::string& path);
[[nodiscard]] Playback play_webp(const std::string& path);

}  // namespace kineo::test

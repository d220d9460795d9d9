#pragma once

#include <functional>
#include <string_view>

#include "kineo/io/files.hpp"
#include "kineo/model/image.hpp"
#include "kineo/model/time.hpp"

// Reads the frames of a GIF, an APNG or a WebP.
namespace kineo::detail {

/// Whether the bytes are a picture of several frames. False for a file that is damaged before that can be told.
[[nodiscard]] bool is_animated_image(std::string_view bytes);

struct ImageInfo {
    Size size{};
    bool is_animated = false;
};

/// `load_image_size`, which reads the whole file only if its header allows for several frames.
[[nodiscard]] Result<ImageInfo> load_image_info(std::string_view path, const Files& files, const Limits& limits);

/// Calls `show` with each whole frame of a picture for which `is_animated_image` holds, and the time for which a
/// browser shows it. Returns the number of passes, which is 0 for a loop.
[[nodiscard]] Result<int> decode_animated_image(std::string_view bytes, std::string_view name, const Limits& limits,
                                                const std::function<void(const Image& frame, Flicks duration)>& show);

}  // namespace kineo::detail

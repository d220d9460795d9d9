#pragma once

#include <string_view>

#include "image/image_format.hpp"

// The members of `png_format` that read animation.
namespace kineo::detail {

[[nodiscard]] bool is_animated_png(std::string_view bytes);
int decode_png_frames(std::string_view bytes, Size size, FrameReceiver& receiver);

}  // namespace kineo::detail

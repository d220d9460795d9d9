#pragma once

#include <string_view>

#include "image/image_format.hpp"

// The members of `png_format` that decode pixels.
namespace kineo::detail {

[[nodiscard]] Image decode_png(std::string_view bytes, Size size, const Limits& limits);
[[nodiscard]] bool is_animated_png(std::string_view bytes);
int decode_png_frames(std::string_view bytes, Size size, FrameReceiver& receiver);

}  // namespace kineo::detail

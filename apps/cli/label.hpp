#pragma once

#include <string_view>

#include "kineo/model/image.hpp"

// Text on pictures, in a built-in font that has only ASCII. Any other character is spelt by its code, as in `\u00e9`.
namespace kineo::cli {

inline constexpr int label_height = 22;

/// In pixels.
[[nodiscard]] int label_width(std::string_view text);

/// One line with its top-left at (x, y). If it is wider than `width`, its middle gives way to dots.
void draw_label(std::string_view text, int x, int y, int width, Color color, Image& picture);

}  // namespace kineo::cli

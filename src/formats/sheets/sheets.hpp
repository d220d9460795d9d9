#pragma once

#include <array>

#include "formats/common/format.hpp"

// Files that describe a packed picture: Aseprite's and TexturePacker's JSON, and Sparrow's XML.
namespace kineo::detail::sheets {

extern const Format json_format;
extern const Format sparrow_format;
extern const std::array<Writer, 1> json_writers;
extern const std::array<Writer, 1> sparrow_writers;

}  // namespace kineo::detail::sheets

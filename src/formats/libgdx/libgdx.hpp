#pragma once

#include "formats/common/format.hpp"

// A libGDX .atlas file as a sprite sheet.
namespace kineo::detail::libgdx {

extern const Format format;

}  // namespace kineo::detail::libgdx

#pragma once

#include "formats/common/format.hpp"

// A GIF, an APNG or a WebP of several frames: one clip, with its origin at the top-left.
namespace kineo::detail::animated_picture {

extern const Format format;

}  // namespace kineo::detail::animated_picture

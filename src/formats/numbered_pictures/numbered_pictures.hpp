#pragma once

#include "formats/common/format.hpp"

// A folder with a picture for each frame. Each picture is a texture, and the origin is at its top-left.
namespace kineo::detail::numbered_pictures {

extern const Format format;

}  // namespace kineo::detail::numbered_pictures

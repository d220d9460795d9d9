#pragma once

#include "formats/common/format.hpp"

// Aseprite's own files. Each frame is flattened as the editor shows it, and the frames are packed into new textures.
namespace kineo::detail::aseprite {

extern const Format format;

}  // namespace kineo::detail::aseprite

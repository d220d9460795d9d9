#pragma once

#include "formats/common/format.hpp"

// A plain picture as an asset: one looping clip, of one frame or of a grid's cells, with its origin at the top-left.
namespace kineo::picture {

extern const detail::Format format;

}  // namespace kineo::picture

#pragma once

#include "formats/common/format.hpp"

// A plain picture as an asset: one looping clip, of one frame or of a grid's cells, with its origin at the top-left.
namespace kineo::detail::picture {

extern const Format format;

}  // namespace kineo::detail::picture

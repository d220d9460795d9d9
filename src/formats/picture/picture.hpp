#pragma once

#include "formats/common/format.hpp"

// A plain picture as an asset: one looping clip, of one frame or of a grid's cells, with its origin at the top-left.
namespace kineo::picture {

[[nodiscard]] bool claims(detail::Input& input);
void read(detail::Reading& reading);

}  // namespace kineo::picture
